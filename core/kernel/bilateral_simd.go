//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		bilateral = bilateralSIMD
	}
}

func bilateralSIMD(dst, src []float32, places []int32, distances []float32, contrast float32) {
	// Below this floor the 16th power would be a denormal number, which is slow.
	one, floor, slope := simd.BroadcastFloat32s(1), simd.BroadcastFloat32s(0.02), simd.BroadcastFloat32s(-contrast/16)
	p, lanes, i := start(src), one.Len(), 0
	for ; i+2*lanes <= len(dst); i += 2 * lanes {
		at := int(places[0]) + i
		centre0, centre1 := simd.LoadFloat32s(floats(p, at)), simd.LoadFloat32s(floats(p, at+lanes))
		var sum0, sum1 simd.Float32s
		total0, total1 := one, one
		for k := 1; k < len(places); k++ {
			at = int(places[k]) + i
			near := simd.BroadcastFloat32s(1 - floatAt(start(distances), k)*(1.0/16))
			d0, d1 := simd.LoadFloat32s(floats(p, at)).Sub(centre0), simd.LoadFloat32s(floats(p, at+lanes)).Sub(centre1)
			w0, w1 := d0.Mul(d0).MulAdd(slope, near), d1.Mul(d1).MulAdd(slope, near)
			w0, w1 = w0.Masked(w0.Greater(floor)), w1.Masked(w1.Greater(floor))
			w0, w1 = w0.Mul(w0), w1.Mul(w1)
			w0, w1 = w0.Mul(w0), w1.Mul(w1)
			w0, w1 = w0.Mul(w0), w1.Mul(w1)
			w0, w1 = w0.Mul(w0), w1.Mul(w1)
			sum0, sum1, total0, total1 = w0.MulAdd(d0, sum0), w1.MulAdd(d1, sum1), total0.Add(w0), total1.Add(w1)
		}
		centre0.Add(sum0.Div(total0)).Store(floats(start(dst), i))
		centre1.Add(sum1.Div(total1)).Store(floats(start(dst), i+lanes))
	}
	leave()
	bilateralPlain(dst[i:], src[i:], places, distances, contrast)
}
