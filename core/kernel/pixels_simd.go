//go:build goexperiment.simd

package kernel

import (
	"simd"
	"unsafe"
)

func init() {
	if accelerated {
		lighter, darker, threshold, amplify, blend = lighterSIMD, darkerSIMD, thresholdSIMD, amplifySIMD, blendSIMD
		negativeTent = negativeTentSIMD
	}
}

// In the next three the last block overlaps the one before: done twice, a pixel comes out the same.

func lighterSIMD(dst, a, b []uint8) {
	d, p, q, n := start(dst), start(a), start(b), simd.Uint8s{}.Len()
	if len(dst) < n {
		lighterPlain(dst, a, b)
		return
	}
	for next := 0; next < len(dst); next += n {
		i := min(next, len(dst)-n)
		simd.LoadUint8s(octets(p, i)).Max(simd.LoadUint8s(octets(q, i))).Store(octets(d, i))
	}
	leave()
}

func darkerSIMD(dst, a, b []uint8) {
	d, p, q, n := start(dst), start(a), start(b), simd.Uint8s{}.Len()
	if len(dst) < n {
		darkerPlain(dst, a, b)
		return
	}
	for next := 0; next < len(dst); next += n {
		i := min(next, len(dst)-n)
		simd.LoadUint8s(octets(p, i)).Min(simd.LoadUint8s(octets(q, i))).Store(octets(d, i))
	}
	leave()
}

func thresholdSIMD(dst, src []uint8, level uint8) {
	d, p, n := start(dst), start(src), simd.Uint8s{}.Len()
	if len(dst) < n {
		thresholdPlain(dst, src, level)
		return
	}
	limit := simd.BroadcastUint8s(level)
	for next := 0; next < len(dst); next += n {
		i := min(next, len(dst)-n)
		simd.LoadUint8s(octets(p, i)).Max(limit).NotEqual(limit).ToInt8s().ToBits().Store(octets(d, i))
	}
	leave()
}

// The portable package cannot widen bytes, so amplifySIMD and blendSIMD mask and
// shift them out of wider lanes, and put them back the same way.

func amplifySIMD(dst, src []uint8, gains []float32) {
	low, top, round := simd.BroadcastUint32s(255), simd.BroadcastUint32s(brightest), simd.BroadcastFloat32s(rounder)
	d, p, g, n, i := start(dst), start(src), start(gains), 4*low.Len(), 0
	for ; i+n <= len(dst); i += n {
		x, gain := simd.LoadUint8s(octets(p, i)).ReshapeToUint32s(), simd.LoadFloat32s(floats(g, i/4))
		y0 := x.And(low).BitsToInt32().ConvertToFloat32().Mul(gain).Add(round).ToBits().Min(top).And(low)
		y1 := x.ShiftAllRight(8).And(low).BitsToInt32().ConvertToFloat32().Mul(gain).Add(round).ToBits().Min(top).And(low)
		y2 := x.ShiftAllRight(16).And(low).BitsToInt32().ConvertToFloat32().Mul(gain).Add(round).ToBits().Min(top).And(low)
		y3 := x.ShiftAllRight(24).BitsToInt32().ConvertToFloat32().Mul(gain).Add(round).ToBits().Min(top).And(low)
		y0.Or(y1.ShiftAllLeft(8)).Or(y2.ShiftAllLeft(16)).Or(y3.ShiftAllLeft(24)).ReshapeToUint8s().Store(octets(d, i))
	}
	leave()
	amplifyPlain(dst[i:], src[i:], gains[i/4:])
}

func blendSIMD(dst, src []uint8, step int, weights []uint16) {
	n := simd.Uint8s{}.Len()
	if len(dst) < n {
		blendPlain(dst, src, step, weights)
		return
	}
	half, d := simd.BroadcastUint16s(BlendUnit/2), start(dst)
	// Each sum is of whole pairs of pixels, from which joinSums takes the odd ones' out again.
	next := 0
	for ; next+4*n <= len(dst); next += 4 * n {
		var odd0, odd1, odd2, odd3 simd.Uint16s
		both0, both1, both2, both3 := half, half, half, half
		for k, weight := range weights {
			w, p := simd.BroadcastUint16s(weight), unsafe.Add(start(src), next+k*step)
			x0, x1, x2, x3 := halves(p, 0), halves(p, n), halves(p, 2*n), halves(p, 3*n)
			both0, odd0 = both0.Add(x0.Mul(w)), odd0.Add(x0.ShiftAllRight(8).Mul(w))
			both1, odd1 = both1.Add(x1.Mul(w)), odd1.Add(x1.ShiftAllRight(8).Mul(w))
			both2, odd2 = both2.Add(x2.Mul(w)), odd2.Add(x2.ShiftAllRight(8).Mul(w))
			both3, odd3 = both3.Add(x3.Mul(w)), odd3.Add(x3.ShiftAllRight(8).Mul(w))
		}
		joinSums(both0, odd0, half).Store(octets(d, next))
		joinSums(both1, odd1, half).Store(octets(d, next+n))
		joinSums(both2, odd2, half).Store(octets(d, next+2*n))
		joinSums(both3, odd3, half).Store(octets(d, next+3*n))
	}
	for ; next < len(dst); next += n {
		var odd simd.Uint16s
		i, both := min(next, len(dst)-n), half // the last block overlaps the one before
		for k, weight := range weights {
			w, x := simd.BroadcastUint16s(weight), halves(start(src), i+k*step)
			both, odd = both.Add(x.Mul(w)), odd.Add(x.ShiftAllRight(8).Mul(w))
		}
		joinSums(both, odd, half).Store(octets(d, i))
	}
	leave()
}

func joinSums(both, odd, half simd.Uint16s) simd.Uint8s {
	even := both.Sub(odd.ShiftAllLeft(8))
	return even.ShiftAllRight(8).Or(odd.Add(half).ShiftAllRight(8).ShiftAllLeft(8)).ReshapeToUint8s()
}

func negativeTentSIMD(dst, a, b, c []uint8) {
	ones := simd.BroadcastUint8s(255)
	d, p, q, r, n, i := start(dst), start(a), start(b), start(c), ones.Len(), 0
	for ; i+2*n <= len(dst); i += 2 * n {
		sides0 := simd.LoadUint8s(octets(p, i)).Average(simd.LoadUint8s(octets(r, i)))
		sides1 := simd.LoadUint8s(octets(p, i+n)).Average(simd.LoadUint8s(octets(r, i+n)))
		middle0, middle1 := simd.LoadUint8s(octets(q, i)), simd.LoadUint8s(octets(q, i+n))
		sides0.Xor(ones).Average(middle0.Xor(ones)).Store(octets(d, i))
		sides1.Xor(ones).Average(middle1.Xor(ones)).Store(octets(d, i+n))
	}
	leave()
	negativeTentPlain(dst[i:], a[i:], b[i:], c[i:])
}
