//go:build goexperiment.simd

package kernel

import (
	"math"
	"simd"
)

func init() {
	if accelerated {
		softmax, largest = softmaxSIMD, largestSIMD
	}
}

// softmaxSIMD takes each power of e as a power of two: the whole part goes into
// the float's exponent, and Taylor's series gives the rest. Chances below 2⁻⁶⁰
// are raised to that, which keeps slow denormal numbers out of later products.
func softmaxSIMD(v []float32) {
	const ln2 = math.Ln2
	top := largestSIMD(v)
	var sum simd.Float32s
	shift, base, floor, round := simd.BroadcastFloat32s(top), simd.BroadcastFloat32s(math.Log2E), simd.BroadcastFloat32s(-60), simd.BroadcastFloat32s(rounder)
	c0, c1, c2 := simd.BroadcastFloat32s(1), simd.BroadcastFloat32s(ln2), simd.BroadcastFloat32s(ln2*ln2/2)
	c3, c4, c5 := simd.BroadcastFloat32s(ln2*ln2*ln2/6), simd.BroadcastFloat32s(ln2*ln2*ln2*ln2/24), simd.BroadcastFloat32s(ln2*ln2*ln2*ln2*ln2/120)
	p, n, i := start(v), sum.Len(), 0
	for ; i+n <= len(v); i += n {
		x := simd.LoadFloat32s(floats(p, i)).Sub(shift).Mul(base)
		x = x.IfElse(x.Greater(floor), floor)
		whole := x.Add(round)
		f := x.Sub(whole.Sub(round))
		y := c5.MulAdd(f, c4).MulAdd(f, c3).MulAdd(f, c2).MulAdd(f, c1).MulAdd(f, c0)
		y = y.ToBits().Add(whole.ToBits().ShiftAllLeft(23)).BitsToFloat32()
		y.Store(floats(p, i))
		sum = sum.Add(y)
	}
	scaleSIMD(v, 1/(sumLanes(sum)+expPlain(v[i:], top)))
}

func largestSIMD(v []float32) float32 {
	p, n := start(v), simd.Float32s{}.Len()
	if len(v) < 2*n {
		return largestPlain(v)
	}
	top0, top1 := simd.LoadFloat32s(floats(p, len(v)-2*n)), simd.LoadFloat32s(floats(p, len(v)-n))
	for i := 0; i+2*n < len(v); i += 2 * n {
		// Max is slow in wasm, where it must mind NaNs and the sign of zero.
		x0, x1 := simd.LoadFloat32s(floats(p, i)), simd.LoadFloat32s(floats(p, i+n))
		top0, top1 = x0.IfElse(x0.Greater(top0), top0), x1.IfElse(x1.Greater(top1), top1)
	}
	var lanes [maxLanes]float32
	top1.IfElse(top1.Greater(top0), top0).Store(lanes[:])
	top := ordered(lanes[0])
	for _, x := range lanes[1:n] {
		top = max(top, ordered(x))
	}
	return math.Float32frombits(uint32(top ^ top>>31&math.MaxInt32))
}

// ordered returns a whole number that sorts as x does, for a max with no branch.
func ordered(x float32) int32 {
	bits := int32(math.Float32bits(x))
	return bits ^ bits>>31&math.MaxInt32
}
