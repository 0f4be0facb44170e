//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		derivatives = derivativesSIMD
	}
}

func derivativesSIMD(dst Matrix, src []float32, step int, half [][3]float32) {
	n, width := simd.Float32s{}.Len(), dst.Cols
	if width < 2*n {
		derivativesPlain(dst, src, step, half)
		return
	}
	d, p, weights := start(dst.Data), start(src), start(half)
	for next := 0; next < width; next += 2 * n {
		i := min(next, width-2*n) // the last block overlaps the one before
		after := (len(half)-1)*step + i
		before := after
		var slope0, slope1 simd.Float32s
		x0, x1 := simd.LoadFloat32s(floats(p, after)), simd.LoadFloat32s(floats(p, after+n))
		w := simd.BroadcastFloat32s(floatAt(weights, 0))
		level0, level1 := x0.Mul(w), x1.Mul(w)
		w = simd.BroadcastFloat32s(floatAt(weights, 2))
		curve0, curve1 := x0.Mul(w), x1.Mul(w)
		for k := 3; k < 3*len(half); k += 3 {
			after, before = after+step, before-step
			x0, x1 = simd.LoadFloat32s(floats(p, after)), simd.LoadFloat32s(floats(p, after+n))
			y0, y1 := simd.LoadFloat32s(floats(p, before)), simd.LoadFloat32s(floats(p, before+n))
			w = simd.BroadcastFloat32s(floatAt(weights, k+1))
			slope0, slope1 = x0.Sub(y0).MulAdd(w, slope0), x1.Sub(y1).MulAdd(w, slope1)
			x0, x1 = x0.Add(y0), x1.Add(y1)
			w = simd.BroadcastFloat32s(floatAt(weights, k))
			level0, level1 = x0.MulAdd(w, level0), x1.MulAdd(w, level1)
			w = simd.BroadcastFloat32s(floatAt(weights, k+2))
			curve0, curve1 = x0.MulAdd(w, curve0), x1.MulAdd(w, curve1)
		}
		level0.Store(floats(d, i))
		level1.Store(floats(d, i+n))
		slope0.Store(floats(d, width+i))
		slope1.Store(floats(d, width+i+n))
		curve0.Store(floats(d, 2*width+i))
		curve1.Store(floats(d, 2*width+i+n))
	}
	leave()
}
