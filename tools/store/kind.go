package store

import (
	"bytes"
	"io"
	"os"
)

// headBytes is how much of a file a Kind sees.
const headBytes = 1 << 20

// A Kind tells from a file's first megabyte whether Ductus wrote it as one kind of output.
type Kind func(head []byte) bool

// Model is the Kind of safetensors files whose metadata has Ductus's format number.
func Model(head []byte) bool {
	const lengthBytes = 8
	return len(head) > lengthBytes && bytes.HasPrefix(head[4:], []byte("\x00\x00\x00\x00{")) &&
		bytes.Contains(head, []byte(`"ductus.format"`))
}

// Marked is the Kind of files that hold a mark, such as the creator element of an XML file.
func Marked(mark string) Kind {
	return func(head []byte) bool { return bytes.Contains(head, []byte(mark)) }
}

func readHead(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, headBytes))
}
