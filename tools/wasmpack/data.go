package main

import (
	"bytes"
	"log"
)

// longGap is the run of zeros that is still worth a new segment.
const longGap = 4096

// memoryOf lays a data section out as the memory that the module starts with.
func memoryOf(section []byte) (memory []byte) {
	in := bytes.NewBuffer(section)
	for range number(in) {
		if !bytes.Equal(in.Next(2), []byte{0, i32Const}) {
			log.Fatal("a data segment is not at a fixed address")
		}
		address := number(in)
		in.Next(1)
		data := in.Next(number(in))
		memory = append(memory, make([]byte, max(address+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	return memory
}

// sectionOf stores memory in few segments. The linker cuts it at every short run of zeros,
// into some 80,000 segments whose headers compress far worse than the zeros did.
func sectionOf(memory []byte) []byte {
	var segments, data []byte
	count, gap := 0, make([]byte, longGap)
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; rest = bytes.TrimLeft(rest, "\x00") {
		segments = appendConstant(append(segments, 0), len(memory)-len(rest))
		data, rest, _ = bytes.Cut(rest, gap)
		segments = appendSized(append(segments, end), data)
		count++
	}
	return append(appendNumber(nil, count), segments...)
}
