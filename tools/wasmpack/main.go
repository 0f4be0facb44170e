// Command wasmpack joins the data segments of Go's wasm modules, in place. The linker
// cuts the data at every short run of zeros, into some 80,000 segments whose headers
// compress far worse than the zeros did. Joined, a module is about 7% smaller gzipped.
package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"log"
	"os"
	"slices"
)

// Codes of the WebAssembly binary format.
const (
	preambleBytes = 8
	dataSection   = 11
	i32Const      = 0x41
	end           = 0x0b
)

// longGap is the run of zeros that is still worth a new segment.
const longGap = 4096

type segment struct {
	address int
	data    []byte
}

func main() {
	for _, path := range os.Args[1:] {
		module, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(path, pack(module), 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func pack(module []byte) []byte {
	in := bytes.NewBuffer(module)
	out := slices.Clone(in.Next(preambleBytes))
	for in.Len() > 0 {
		id := in.Next(1)[0]
		body := in.Next(number(in))
		if id == dataSection {
			body = encode(join(decode(body)))
		}
		out = append(binary.AppendUvarint(append(out, id), uint64(len(body))), body...)
	}
	return out
}

// number reads LEB128. Signed and unsigned agree on it where it is not negative.
func number(in *bytes.Buffer) int {
	n, err := binary.ReadUvarint(in)
	if err != nil {
		log.Fatal(err)
	}
	return int(n)
}

func decode(body []byte) []segment {
	in := bytes.NewBuffer(body)
	segments := make([]segment, number(in))
	for i := range segments {
		if !bytes.Equal(in.Next(2), []byte{0, i32Const}) {
			log.Fatal("a data segment is not at a fixed address")
		}
		segments[i].address = number(in)
		in.Next(1)
		segments[i].data = in.Next(number(in))
	}
	return segments
}

func join(segments []segment) (joined []segment) {
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	for _, s := range segments {
		if n := len(joined) - 1; n >= 0 && s.address-joined[n].address-len(joined[n].data) < longGap {
			gap := make([]byte, s.address-joined[n].address-len(joined[n].data))
			joined[n].data = append(append(joined[n].data, gap...), s.data...)
		} else {
			joined = append(joined, segment{s.address, slices.Clone(s.data)})
		}
	}
	return joined
}

func encode(segments []segment) []byte {
	out := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		out = binary.AppendUvarint(append(out, 0, i32Const), uint64(s.address))
		// The address is signed, so a high last bit needs one more byte to stay positive.
		if last := &out[len(out)-1]; *last&0x40 != 0 {
			*last |= 0x80
			out = append(out, 0)
		}
		out = append(binary.AppendUvarint(append(out, end), uint64(len(s.data))), s.data...)
	}
	return out
}
