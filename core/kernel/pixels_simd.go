//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		lighter, darker, threshold, amplify, blend = lighterSIMD, darkerSIMD, thresholdSIMD, amplifySIMD, blendSIMD
	}
}

func lighterSIMD(dst, a, b []uint8) {
	d, p, q, n, i := start(dst), start(a), start(b), simd.Uint8s{}.Len(), 0
	for ; i+n <= len(dst); i += n {
		simd.LoadUint8s(octets(p, i)).Max(simd.LoadUint8s(octets(q, i))).Store(octets(d, i))
	}
	lighterPlain(dst[i:], a[i:], b[i:])
}

func darkerSIMD(dst, a, b []uint8) {
	d, p, q, n, i := start(dst), start(a), start(b), simd.Uint8s{}.Len(), 0
	for ; i+n <= len(dst); i += n {
		simd.LoadUint8s(octets(p, i)).Min(simd.LoadUint8s(octets(q, i))).Store(octets(d, i))
	}
	darkerPlain(dst[i:], a[i:], b[i:])
}

func thresholdSIMD(dst, src []uint8, level uint8) {
	limit := simd.BroadcastUint8s(level)
	d, p, n, i := start(dst), start(src), limit.Len(), 0
	for ; i+n <= len(dst); i += n {
		simd.LoadUint8s(octets(p, i)).Max(limit).NotEqual(limit).ToInt8s().ToBits().Store(octets(d, i))
	}
	thresholdPlain(dst[i:], src[i:], level)
}

// The portable package cannot widen bytes, so amplifySIMD and blendSIMD mask and
// shift them out of wider lanes, and put them back the same way.

func amplifySIMD(dst, src []uint8, gains []float32) {
	low, top, half := simd.BroadcastUint32s(255), simd.BroadcastInt32s(255), simd.BroadcastFloat32s(0.5)
	d, p, g, n, i := start(dst), start(src), start(gains), 4*low.Len(), 0
	for ; i+n <= len(dst); i += n {
		x, gain := simd.LoadUint8s(octets(p, i)).ReshapeToUint32s(), simd.LoadFloat32s(floats(g, i/4))
		y0 := x.And(low).BitsToInt32().ConvertToFloat32().Mul(gain).Add(half).ConvertToInt32().Min(top)
		y1 := x.ShiftAllRight(8).And(low).BitsToInt32().ConvertToFloat32().Mul(gain).Add(half).ConvertToInt32().Min(top)
		y2 := x.ShiftAllRight(16).And(low).BitsToInt32().ConvertToFloat32().Mul(gain).Add(half).ConvertToInt32().Min(top)
		y3 := x.ShiftAllRight(24).BitsToInt32().ConvertToFloat32().Mul(gain).Add(half).ConvertToInt32().Min(top)
		y0.Or(y1.ShiftAllLeft(8)).Or(y2.ShiftAllLeft(16)).Or(y3.ShiftAllLeft(24)).ToBits().ReshapeToUint8s().Store(octets(d, i))
	}
	amplifyPlain(dst[i:], src[i:], gains[i/4:])
}

func blendSIMD(dst, src []uint8, step int, weights []uint16) {
	n := simd.Uint8s{}.Len()
	if len(dst) < 2*n {
		blendPlain(dst, src, step, weights)
		return
	}
	low, half, d := simd.BroadcastUint16s(255), simd.BroadcastUint16s(BlendUnit/2), start(dst)
	for next := 0; next < len(dst); next += 2 * n {
		i := min(next, len(dst)-2*n) // the last block overlaps the one before
		even0, odd0, even1, odd1 := half, half, half, half
		for k, weight := range weights {
			w, p := simd.BroadcastUint16s(weight), start(octets(start(src), i+k*step))
			x0, x1 := simd.LoadUint8s(octets(p, 0)).ReshapeToUint16s(), simd.LoadUint8s(octets(p, n)).ReshapeToUint16s()
			even0, odd0 = even0.Add(x0.And(low).Mul(w)), odd0.Add(x0.ShiftAllRight(8).Mul(w))
			even1, odd1 = even1.Add(x1.And(low).Mul(w)), odd1.Add(x1.ShiftAllRight(8).Mul(w))
		}
		even0.ShiftAllRight(8).Or(odd0.AndNot(low)).ReshapeToUint8s().Store(octets(d, i))
		even1.ShiftAllRight(8).Or(odd1.AndNot(low)).ReshapeToUint8s().Store(octets(d, i+n))
	}
}
