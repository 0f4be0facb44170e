package main

import (
	"bytes"
	"encoding/binary"
	"log"
)

// Codes of the WebAssembly binary format.
const (
	preambleBytes = 8
	customSection = 0
	codeSection   = 10
	dataSection   = 11
	noResult      = 0x40

	unreachable  = 0x00
	block        = 0x02
	loop         = 0x03
	ifThen       = 0x04
	end          = 0x0b
	br           = 0x0c
	brIf         = 0x0d
	brTable      = 0x0e
	ret          = 0x0f
	call         = 0x10
	callIndirect = 0x11
	localGet     = 0x20
	localSet     = 0x21
	globalGet    = 0x23
	globalSet    = 0x24
	firstAccess  = 0x28
	lastAccess   = 0x3e
	memorySize   = 0x3f
	i32Const     = 0x41
	i64Const     = 0x42
	f32Const     = 0x43
	f64Const     = 0x44
	i32Eqz       = 0x45
	i32Sub       = 0x6b
	lastNumeric  = 0xc4
	bulkPrefix   = 0xfc
	vectorPrefix = 0xfd
)

// number reads LEB128. Signed and unsigned agree on it where it is not negative.
func number(in *bytes.Buffer) int {
	n, shift := 0, 0
	for ; in.Bytes()[0] >= 0x80; shift += 7 {
		n |= int(in.Next(1)[0]&0x7f) << shift
	}
	return n | int(in.Next(1)[0])<<shift
}

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}

// appendConstant appends an i32.const that is not negative.
func appendConstant(out []byte, n int) []byte {
	out = appendNumber(append(out, i32Const), n)
	// The number is signed, so a high last bit needs one more byte to stay positive.
	if last := &out[len(out)-1]; *last&0x40 != 0 {
		*last |= 0x80
		out = append(out, 0)
	}
	return out
}

// instruction is an opcode with its immediates, as they are encoded.
type instruction []byte

func (i instruction) op() byte { return i[0] }

func (i instruction) is(code ...byte) bool { return bytes.Equal(i, code) }

// numbers returns immediates that are all LEB128.
func (i instruction) numbers() (all []int) {
	for in := bytes.NewBuffer(i[1:]); in.Len() > 0; {
		all = append(all, number(in))
	}
	return all
}

// nextInstruction knows the instructions that Go's assembler can write.
func nextInstruction(in *bytes.Buffer) instruction {
	from, numbers, raw := in.Bytes(), 0, 0
	switch op := in.Next(1)[0]; {
	case op == block, op == loop, op == ifThen, op == br, op == brIf, op == call,
		op >= localGet && op <= globalSet, op >= memorySize && op <= i64Const:
		numbers = 1
	case op == callIndirect, op >= firstAccess && op <= lastAccess:
		numbers = 2
	case op == brTable:
		numbers = number(in) + 1
	case op == f32Const:
		raw = 4
	case op == f64Const:
		raw = 8
	case op == bulkPrefix:
		const memoryCopy, memoryFill = 10, 11
		raw = map[int]int{memoryCopy: 2, memoryFill: 1}[number(in)]
	case op == vectorPrefix:
		numbers, raw = vectorImmediates(number(in))
	case op > lastNumeric:
		log.Fatalf("unknown instruction %#x", op)
	}
	for range numbers {
		number(in)
	}
	in.Next(raw)
	return from[:len(from)-in.Len()]
}

func vectorImmediates(op int) (numbers, raw int) {
	switch {
	case op <= 0x0b, op == 0x5c, op == 0x5d: // loads and stores
		return 2, 0
	case op <= 0x0d: // constants and shuffles
		return 0, 16
	case op >= 0x15 && op <= 0x22: // lanes
		return 0, 1
	case op >= 0x54 && op <= 0x5b: // loads and stores of a lane
		return 2, 1
	}
	return 0, 0
}
