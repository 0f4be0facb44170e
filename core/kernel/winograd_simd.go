//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		winogradIn, winogradOut = winogradInSIMD, winogradOutSIMD
	}
}

func winogradInSIMD(dst, src *[6][]float32) {
	four, n := simd.BroadcastFloat32s(4), len(src[0])
	if n < four.Len() {
		winogradInPlain(dst, src)
		return
	}
	s0, s1, s2, s3, s4, s5 := start(src[0]), start(src[1]), start(src[2]), start(src[3]), start(src[4]), start(src[5])
	t0, t1, t2, t3, t4, t5 := start(dst[0]), start(dst[1]), start(dst[2]), start(dst[3]), start(dst[4]), start(dst[5])
	for next := 0; next < n; next += four.Len() {
		i := min(next, n-four.Len()) // the last vector overlaps the one before
		d0, d1, d2 := simd.LoadFloat32s(floats(s0, i)), simd.LoadFloat32s(floats(s1, i)), simd.LoadFloat32s(floats(s2, i))
		d3, d4, d5 := simd.LoadFloat32s(floats(s3, i)), simd.LoadFloat32s(floats(s4, i)), simd.LoadFloat32s(floats(s5, i))
		even, odd := d4.Sub(d2), d3.Sub(d1)
		d0.Sub(d2).MulAdd(four, even).Store(floats(t0, i))
		d5.Sub(d3).Sub(odd.Mul(four)).Store(floats(t5, i))
		odd = odd.Add(odd)
		even.Add(odd).Store(floats(t3, i))
		even.Sub(odd).Store(floats(t4, i))
		even, odd = d4.Sub(d2.Mul(four)), d3.Sub(d1.Mul(four))
		even.Add(odd).Store(floats(t1, i))
		even.Sub(odd).Store(floats(t2, i))
	}
	leave()
}

func winogradOutSIMD(dst *[4][]float32, src *[6][]float32, relu bool) {
	four, n := simd.BroadcastFloat32s(4), len(src[0])
	if n < four.Len() {
		winogradOutPlain(dst, src, relu)
		return
	}
	s0, s1, s2, s3, s4, s5 := start(src[0]), start(src[1]), start(src[2]), start(src[3]), start(src[4]), start(src[5])
	t0, t1, t2, t3 := start(dst[0]), start(dst[1]), start(dst[2]), start(dst[3])
	for next := 0; next < n; next += four.Len() {
		i := min(next, n-four.Len())
		m0, m1, m2 := simd.LoadFloat32s(floats(s0, i)), simd.LoadFloat32s(floats(s1, i)), simd.LoadFloat32s(floats(s2, i))
		m3, m4, m5 := simd.LoadFloat32s(floats(s3, i)), simd.LoadFloat32s(floats(s4, i)), simd.LoadFloat32s(floats(s5, i))
		sum, difference, farSum, farDifference := m1.Add(m2), m1.Sub(m2), m3.Add(m4), m3.Sub(m4)
		farDifference = farDifference.Add(farDifference)
		y0, y1 := sum.Add(farSum).Add(m0), difference.Add(farDifference)
		y2, y3 := farSum.MulAdd(four, sum), farDifference.MulAdd(four, difference).Add(m5)
		if relu {
			y0, y1, y2, y3 = rectified(y0), rectified(y1), rectified(y2), rectified(y3)
		}
		y0.Store(floats(t0, i))
		y1.Store(floats(t1, i))
		y2.Store(floats(t2, i))
		y3.Store(floats(t3, i))
	}
	leave()
}
