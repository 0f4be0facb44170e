//go:build goexperiment.simd

package kernel

import (
	"simd"
	"unsafe"
)

func init() {
	if accelerated {
		scatter = scatterSIMD
	}
}

func scatterSIMD(dst Matrix, shares []Share, v []float32) {
	p, n := start(v), simd.Float32s{}.Len()
	if len(v)%(4*n) != 0 {
		scatterPlain(dst, shares, v)
		return
	}
	for i := 0; i < len(v); i += 4 * n {
		v0, v1 := simd.LoadFloat32s(floats(p, i)), simd.LoadFloat32s(floats(p, i+n))
		v2, v3 := simd.LoadFloat32s(floats(p, i+2*n)), simd.LoadFloat32s(floats(p, i+3*n))
		for _, s := range shares {
			d, weight := unsafe.Add(start(dst.Data), 4*(int(s.Row)*len(v)+i)), simd.BroadcastFloat32s(s.Weight)
			v0.MulAdd(weight, simd.LoadFloat32s(floats(d, 0))).Store(floats(d, 0))
			v1.MulAdd(weight, simd.LoadFloat32s(floats(d, n))).Store(floats(d, n))
			v2.MulAdd(weight, simd.LoadFloat32s(floats(d, 2*n))).Store(floats(d, 2*n))
			v3.MulAdd(weight, simd.LoadFloat32s(floats(d, 3*n))).Store(floats(d, 3*n))
		}
	}
	leave()
}
