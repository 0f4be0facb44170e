//go:build js

package worker

import (
	"io"
	"syscall/js"

	"github.com/ductus-project/ductus/wasm/bridge"
	"github.com/ductus-project/ductus/wasm/job"
)

// A blob reads a file a block at a time, so that a large one is never whole in memory.
type blob struct {
	services services
	file     js.Value
	block    []byte
	start    int64
}

const blockSize = 256 << 10

var errUnreadable = &job.Failure{Code: "unreadable", Message: "the file cannot be read: it may have been moved or changed since it was chosen"}

func (s services) open(file js.Value) *io.SectionReader {
	return io.NewSectionReader(&blob{services: s, file: file}, 0, int64(file.Get("size").Float()))
}

func (b *blob) ReadAt(p []byte, offset int64) (int, error) {
	if offset >= b.start && offset+int64(len(p)) <= b.start+int64(len(b.block)) {
		return copy(p, b.block[offset-b.start:]), nil
	}
	read := b.services.Call("read", b.file, offset, offset+int64(max(len(p), blockSize)))
	if read.IsUndefined() || read.Length() < len(p) {
		return 0, errUnreadable
	}
	if len(p) < blockSize {
		b.block, b.start = make([]byte, read.Length()), offset
		js.CopyBytesToGo(b.block, read)
	}
	return js.CopyBytesToGo(p, read), nil
}

// blobOf gives a file as the browser's own object: the one behind it if open made it, else a copy.
func blobOf(file *io.SectionReader) js.Value {
	outer, _, _ := file.Outer()
	switch outer := outer.(type) {
	case *blob:
		return outer.file
	case *io.SectionReader:
		if outer.Size() == file.Size() {
			return blobOf(outer)
		}
	}
	content, _ := io.ReadAll(file) // it is in memory
	return js.Global().Get("Blob").New([]any{bridge.Array(content)})
}
