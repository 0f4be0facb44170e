package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"log"
	"slices"
)

// longGap is the run of zeros that is still worth a new segment.
const longGap = 4096

type segment struct {
	address int
	data    []byte
}

// joinData rewrites the data section. The linker cuts the data at every short run of
// zeros, into some 80,000 segments whose headers compress far worse than the zeros did.
func joinData(section []byte) []byte { return encode(join(decode(section))) }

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
		out = appendConstant(append(out, 0), s.address)
		out = appendSized(append(out, end), s.data)
	}
	return out
}
