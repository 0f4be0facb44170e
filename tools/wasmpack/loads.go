package main

// Codes of the instructions that fuseLoad meets. The last three follow vectorPrefix.
const (
	f32Load    = 0x2a
	i64Add     = 0x7c
	i32WrapI64 = 0xa7

	v128Load        = 0x00
	v128Load32Splat = 0x09
	f32x4Splat      = 0x13
)

// fuseLoad does for the last step of a piece what Go does for loads of integers,
// and not yet for floats and vectors: a small constant that is added to the address
// becomes the load's offset. It also makes a load and a splat one instruction.
// The tiles of the products are half as long for it.
func (p *piece) fuseLoad() {
	n := len(p.steps) - 1
	last := p.steps[n].instruction
	if last.is(vectorPrefix, f32x4Splat) && n > 0 && p.steps[n-1].op() == f32Load {
		p.steps[n-1].instruction = append(instruction{vectorPrefix, v128Load32Splat}, p.steps[n-1].instruction[1:]...)
		p.steps = p.steps[:n]
		return
	}
	isLoad := last.op() == f32Load || last.op() == vectorPrefix && last[1] == v128Load
	if !isLoad || n < 3 || !p.steps[n-1].is(i32WrapI64) || !p.steps[n-2].is(i64Add) || p.steps[n-3].op() != i64Const {
		return
	}
	constant, numbers := p.steps[n-3].instruction, last.numbers()
	if negative := constant[len(constant)-1]&0x40 != 0; negative || len(constant) > 3 {
		return
	}
	numbers[len(numbers)-1] += constant.numbers()[0] // the offset comes last
	load := p.steps[n]
	load.instruction = instruction{last.op()}
	for _, number := range numbers {
		load.instruction = appendNumber(load.instruction, number)
	}
	p.steps = append(p.steps[:n-3], p.steps[n-1], load)
}
