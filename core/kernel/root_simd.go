//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		softRoot, signedRoot = softRootSIMD, signedRootSIMD
	}
}

func softRootSIMD(v, factors []float32, knee float32) {
	k, one := simd.BroadcastFloat32s(knee), simd.BroadcastFloat32s(1)
	p, f, n, i := start(v), start(factors), k.Len(), 0
	for ; i+n <= len(v); i += n {
		x := simd.LoadFloat32s(floats(p, i))
		factor := one.Div(x.MulAdd(x, k).Sqrt().Sqrt())
		factor.Store(floats(f, i))
		x.Mul(factor).Store(floats(p, i))
	}
	leave()
	softRootPlain(v[i:], factors[i:], knee)
}

func signedRootSIMD(v []float32) {
	sign := simd.BroadcastUint32s(1 << 31)
	p, n, i := start(v), sign.Len(), 0
	for ; i+n <= len(v); i += n {
		x := simd.LoadFloat32s(floats(p, i))
		x.Abs().Sqrt().ToBits().Or(x.ToBits().And(sign)).BitsToFloat32().Store(floats(p, i))
	}
	leave()
	signedRootPlain(v[i:])
}
