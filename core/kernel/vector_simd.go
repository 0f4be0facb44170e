//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		dot, squaredDistance, addScaled, scale = dotSIMD, squaredDistanceSIMD, addScaledSIMD, scaleSIMD
		argMax, weightedSum = argMaxSIMD, weightedSumSIMD
	}
}

func sumLanes(v simd.Float32s) (sum float32) {
	var lanes [maxLanes]float32
	v.Store(lanes[:])
	leave()
	for i := 0; i < v.Len(); i += 4 {
		sum += (lanes[i] + lanes[i+1]) + (lanes[i+2] + lanes[i+3])
	}
	return sum
}

func dotSIMD(a, b []float32) float32 {
	var s0, s1, s2, s3 simd.Float32s
	p, q, n, i := start(a), start(b), s0.Len(), 0
	for ; i+4*n <= len(a); i += 4 * n {
		s0 = simd.LoadFloat32s(floats(p, i)).MulAdd(simd.LoadFloat32s(floats(q, i)), s0)
		s1 = simd.LoadFloat32s(floats(p, i+n)).MulAdd(simd.LoadFloat32s(floats(q, i+n)), s1)
		s2 = simd.LoadFloat32s(floats(p, i+2*n)).MulAdd(simd.LoadFloat32s(floats(q, i+2*n)), s2)
		s3 = simd.LoadFloat32s(floats(p, i+3*n)).MulAdd(simd.LoadFloat32s(floats(q, i+3*n)), s3)
	}
	for ; i+n <= len(a); i += n {
		s0 = simd.LoadFloat32s(floats(p, i)).MulAdd(simd.LoadFloat32s(floats(q, i)), s0)
	}
	return sumLanes(s0.Add(s1).Add(s2.Add(s3))) + dotPlain(a[i:], b[i:])
}

func squaredDistanceSIMD(a, b []float32) float32 {
	var s0, s1 simd.Float32s
	p, q, n, i := start(a), start(b), s0.Len(), 0
	for ; i+2*n <= len(a); i += 2 * n {
		d0 := simd.LoadFloat32s(floats(p, i)).Sub(simd.LoadFloat32s(floats(q, i)))
		d1 := simd.LoadFloat32s(floats(p, i+n)).Sub(simd.LoadFloat32s(floats(q, i+n)))
		s0, s1 = d0.MulAdd(d0, s0), d1.MulAdd(d1, s1)
	}
	return sumLanes(s0.Add(s1)) + squaredDistancePlain(a[i:], b[i:])
}

func addScaledSIMD(dst, src []float32, scale float32) {
	s := simd.BroadcastFloat32s(scale)
	d, p, n, i := start(dst), start(src), s.Len(), 0
	for ; i+4*n <= len(dst); i += 4 * n {
		accumulate(d, i, simd.LoadFloat32s(floats(p, i)).Mul(s))
		accumulate(d, i+n, simd.LoadFloat32s(floats(p, i+n)).Mul(s))
		accumulate(d, i+2*n, simd.LoadFloat32s(floats(p, i+2*n)).Mul(s))
		accumulate(d, i+3*n, simd.LoadFloat32s(floats(p, i+3*n)).Mul(s))
	}
	for ; i+n <= len(dst); i += n {
		accumulate(d, i, simd.LoadFloat32s(floats(p, i)).Mul(s))
	}
	leave()
	addScaledPlain(dst[i:], src[i:], scale)
}

func scaleSIMD(v []float32, factor float32) {
	f := simd.BroadcastFloat32s(factor)
	p, n, i := start(v), f.Len(), 0
	for ; i+2*n <= len(v); i += 2 * n {
		simd.LoadFloat32s(floats(p, i)).Mul(f).Store(floats(p, i))
		simd.LoadFloat32s(floats(p, i+n)).Mul(f).Store(floats(p, i+n))
	}
	leave()
	scalePlain(v[i:], factor)
}

// argMaxSIMD keeps each lane's largest value and where it was, then compares the lanes.
func argMaxSIMD(v []float32) int {
	var at, where simd.Int32s
	n := at.Len()
	if len(v) < 2*n {
		return argMaxPlain(v)
	}
	p, i := start(v), n
	top, step := simd.LoadFloat32s(floats(p, 0)), simd.BroadcastInt32s(int32(n))
	for ; i+n <= len(v); i += n {
		x := simd.LoadFloat32s(floats(p, i))
		larger := x.Greater(top)
		at = at.Add(step)
		top, where = x.IfElse(larger, top), at.IfElse(larger, where)
	}
	var offsets [maxLanes]int32
	where.Store(offsets[:])
	leave()
	best := int(offsets[0])
	for lane := 1; lane < n; lane++ {
		if j := int(offsets[lane]) + lane; v[j] > v[best] || v[j] == v[best] && j < best {
			best = j
		}
	}
	for ; i < len(v); i++ {
		if v[i] > v[best] {
			best = i
		}
	}
	return best
}

func weightedSumSIMD(dst, src []float32, step int, weights []float32) {
	n := simd.Float32s{}.Len()
	if len(dst) < n {
		weightedSumPlain(dst, src, step, weights)
		return
	}
	d := start(dst)
	if len(dst) < 4*n {
		for next := 0; next < len(dst); next += n {
			var sum simd.Float32s
			i := min(next, len(dst)-n)
			for k, weight := range weights {
				sum = simd.LoadFloat32s(floats(start(src), i+k*step)).MulAdd(simd.BroadcastFloat32s(weight), sum)
			}
			sum.Store(floats(d, i))
		}
		leave()
		return
	}
	for next := 0; next < len(dst); next += 4 * n {
		var s0, s1, s2, s3 simd.Float32s
		i := min(next, len(dst)-4*n) // the last block overlaps the one before
		for k, weight := range weights {
			w, p := simd.BroadcastFloat32s(weight), start(floats(start(src), i+k*step))
			s0 = simd.LoadFloat32s(floats(p, 0)).MulAdd(w, s0)
			s1 = simd.LoadFloat32s(floats(p, n)).MulAdd(w, s1)
			s2 = simd.LoadFloat32s(floats(p, 2*n)).MulAdd(w, s2)
			s3 = simd.LoadFloat32s(floats(p, 3*n)).MulAdd(w, s3)
		}
		s0.Store(floats(d, i))
		s1.Store(floats(d, i+n))
		s2.Store(floats(d, i+2*n))
		s3.Store(floats(d, i+3*n))
	}
	leave()
}
