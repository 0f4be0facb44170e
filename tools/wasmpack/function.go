package main

import (
	"bytes"
	"log"
	"slices"
)

// function is a function as Go compiles it (cmd/internal/obj/wasm). A goroutine must be
// able to resume after any call, so the function takes a program counter, in local 0,
// and begins with a table from that to its pieces:
//
//	block            to unwind the stack; absent if it calls nothing
//	  loop           absent if it has no jumps
//	    block … block  local.get 0  br_table  end
//	    piece 0  end
//	    …
//	    the last piece
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// Every jump, too, sets the counter and goes round through that table.
type function struct {
	preface []byte // the locals, and the copying of the stack pointer
	pieces  []piece
	pieceAt []int // for each value of the counter
}

// piece is a stretch of code that is entered only at its start.
type piece struct {
	steps []step
	// resumed says that the runtime may enter here.
	resumed bool
}

// step is an instruction of a piece. A jump is a br or br_if to another piece.
type step struct {
	instruction
	depth   int // of the piece's own blocks around it
	jumps   bool
	target  int
	unwinds bool
}

// parseFunction reports false for a function of another shape, as those in assembly are.
func parseFunction(body []byte) (f function, ok bool) {
	in := bytes.NewBuffer(body)
	for range 2 * number(in) {
		number(in)
	}
	if copiesPointer := []byte{globalGet, 0, localSet, 1}; bytes.HasPrefix(in.Bytes(), copiesPointer) {
		in.Next(len(copiesPointer))
	}
	f.preface = body[:len(body)-in.Len()]
	var code []instruction
	for in.Len() > 0 {
		code = append(code, nextInstruction(in))
	}
	opened := slices.IndexFunc(code, func(i instruction) bool { return i.op() != block && i.op() != loop })
	if opened == 0 || !code[opened].is(localGet, 0) || code[opened+1].op() != brTable {
		return f, false
	}
	f.pieceAt, f.pieces = code[opened+1].numbers()[1:], []piece{{resumed: true}}
	last := f.pieceAt[len(f.pieceAt)-1]
	// Labels are counted from the innermost, so the dispatching loop's is the number of pieces still to come.
	dispatches := slices.ContainsFunc(code[:opened], func(i instruction) bool { return i.op() == loop })
	depth := 0
	for _, i := range code[opened+3:] {
		toCome := last + 1 - len(f.pieces)
		if i.op() == end && depth == 0 {
			if toCome == 0 {
				break
			}
			f.beginPiece()
			continue
		}
		s, p := step{instruction: i, depth: depth}, &f.pieces[len(f.pieces)-1]
		switch i.op() {
		case block, loop, ifThen:
			depth++
		case end:
			depth--
		case br, brIf, brTable:
			if beyond := slices.Max(i.numbers()) - depth; i.op() == br && dispatches && beyond == toCome {
				s = p.takeJump(s, f.pieceAt)
			} else if s.unwinds = i.op() == brIf && beyond >= toCome; beyond >= 0 && !s.unwinds {
				log.Fatal("a branch is not of a kind that Go writes")
			}
		}
		p.add(s)
	}
	return f, true
}

// beginPiece marks the places where the runtime enters: after a call that can return,
// and at a call with no arguments, since a recovered panic goes on at the call of deferreturn.
func (f *function) beginPiece() {
	p := &f.pieces[len(f.pieces)-1]
	var code []byte
	for _, s := range p.steps[:min(3, len(p.steps))] {
		code = append(code, s.instruction...)
	}
	pushesReturnAddress := []byte{localGet, 1, i32Const, 8, i32Sub}
	p.resumed = p.resumed && !bytes.Equal(code, []byte{unreachable}) || bytes.Equal(code, pushesReturnAddress)
	f.pieces = append(f.pieces, piece{resumed: len(p.steps) > 0 && p.steps[len(p.steps)-1].unwinds})
}

// takeJump takes back the setting of the counter that comes before a jump.
func (p *piece) takeJump(s step, pieceAt []int) step {
	n := len(p.steps) - 2
	if n < 0 || p.steps[n].op() != i32Const || !p.steps[n+1].is(localSet, 0) {
		log.Fatal("a jump does not set the program counter")
	}
	s.jumps, s.target, p.steps = true, pieceAt[min(p.steps[n].numbers()[0], len(pieceAt)-1)], p.steps[:n]
	return s
}

// add makes "if, br, end" one br_if.
func (p *piece) add(s step) {
	if n := len(p.steps) - 2; s.op() == end && n >= 0 && p.steps[n].op() == ifThen && p.steps[n+1].jumps {
		s, p.steps = step{instruction: instruction{brIf}, depth: p.steps[n].depth, jumps: true, target: p.steps[n+1].target}, p.steps[:n]
	}
	p.steps = append(p.steps, s)
	p.fuseLoad()
}
