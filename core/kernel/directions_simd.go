//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		directions = directionsSIMD
	}
}

func directionsSIMD(dst, above, row, below []uint8) {
	w, n := len(row), simd.Uint8s{}.Len()
	if w < n+2 {
		directionsPlain(dst, above, row, below)
		return
	}
	d, a, r, b := start(dst), start(above), start(row), start(below)
	for next := 1; next < w-1; next += n {
		x := min(next, w-1-n) // the last block overlaps the one before
		before, after := simd.LoadUint8s(octets(r, x-1)), simd.LoadUint8s(octets(r, x+1))
		upper, lower := simd.LoadUint8s(octets(a, x)), simd.LoadUint8s(octets(b, x))
		right, left, down, up := after.SubSaturated(before), before.SubSaturated(after), lower.SubSaturated(upper), upper.SubSaturated(lower)
		across, along := right.Or(left), down.Or(up)
		right.SubSaturated(along).Store(octets(d, x))
		right.Min(down).Store(octets(d, w+x))
		down.SubSaturated(across).Store(octets(d, 2*w+x))
		left.Min(down).Store(octets(d, 3*w+x))
		left.SubSaturated(along).Store(octets(d, 4*w+x))
		left.Min(up).Store(octets(d, 5*w+x))
		up.SubSaturated(across).Store(octets(d, 6*w+x))
		right.Min(up).Store(octets(d, 7*w+x))
	}
	leave()
}
