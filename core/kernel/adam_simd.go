//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		adam = adamSIMD
	}
}

func adamSIMD(values, first, second, gradient []float32, r AdamRates) {
	factor, step := simd.BroadcastFloat32s(r.Gradient), simd.BroadcastFloat32s(r.Step)
	keepFirst, takeFirst := simd.BroadcastFloat32s(r.First), simd.BroadcastFloat32s(1-r.First)
	keepSecond, takeSecond := simd.BroadcastFloat32s(r.Second), simd.BroadcastFloat32s(1-r.Second)
	trickle, epsilon := simd.BroadcastFloat32s(adamTrickle), simd.BroadcastFloat32s(adamEpsilon)
	for i := 0; i < len(values); i += factor.Len() {
		g := loadUpTo(gradient[i:]).MulAdd(factor, trickle)
		m := loadUpTo(first[i:]).MulAdd(keepFirst, g.Mul(takeFirst))
		v := loadUpTo(second[i:]).MulAdd(keepSecond, g.Mul(g).Mul(takeSecond))
		m.StorePart(first[i:])
		v.StorePart(second[i:])
		loadUpTo(values[i:]).Sub(m.Mul(step).Div(v.Sqrt().Add(epsilon))).StorePart(values[i:])
	}
	leave()
}
