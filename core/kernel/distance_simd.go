//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		manhattan, chiSquare = manhattanSIMD, chiSquareSIMD
	}
}

func manhattanSIMD(a, b []float32) float32 {
	var sum simd.Float32s
	p, q, n, i := start(a), start(b), sum.Len(), 0
	for ; i+n <= len(a); i += n {
		sum = sum.Add(simd.LoadFloat32s(floats(p, i)).Sub(simd.LoadFloat32s(floats(q, i))).Abs())
	}
	return sumLanes(sum) + manhattanPlain(a[i:], b[i:])
}

func chiSquareSIMD(a, b []float32) float32 {
	var sum simd.Float32s
	floor := simd.BroadcastFloat32s(tiny)
	p, q, n, i := start(a), start(b), sum.Len(), 0
	for ; i+n <= len(a); i += n {
		x, y := simd.LoadFloat32s(floats(p, i)), simd.LoadFloat32s(floats(q, i))
		d := x.Sub(y)
		sum = sum.Add(d.Mul(d).Div(x.Abs().Add(y.Abs()).Add(floor)))
	}
	return sumLanes(sum) + chiSquarePlain(a[i:], b[i:])
}
