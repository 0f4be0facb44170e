//go:build goexperiment.simd

package kernel

import (
	"math"
	"simd"
)

func init() {
	if accelerated {
		softmax = softmaxSIMD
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
