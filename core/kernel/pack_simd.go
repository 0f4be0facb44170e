//go:build goexperiment.simd

package kernel

import "simd"

func init() {
	if accelerated {
		packPixels = packPixelsSIMD
	}
}

func packPixelsSIMD(dst []uint32, src []float32, stride int, offset float32) {
	add, low, top := simd.BroadcastFloat32s(offset), simd.BroadcastInt32s(0), simd.BroadcastInt32s(255)
	d, p, n, i := start(dst), start(src), add.Len(), 0
	for ; i+n <= len(dst); i += n {
		y0 := simd.LoadFloat32s(floats(p, i)).Add(add).ConvertToInt32().Max(low).Min(top)
		y1 := simd.LoadFloat32s(floats(p, i+stride)).Add(add).ConvertToInt32().Max(low).Min(top)
		y2 := simd.LoadFloat32s(floats(p, i+2*stride)).Add(add).ConvertToInt32().Max(low).Min(top)
		y3 := simd.LoadFloat32s(floats(p, i+3*stride)).Add(add).ConvertToInt32().Max(low).Min(top)
		y0.Or(y1.ShiftAllLeft(8)).Or(y2.ShiftAllLeft(16)).Or(y3.ShiftAllLeft(24)).ToBits().ReshapeToUint8s().Store(octets(d, 4*i))
	}
	leave()
	packPixelsPlain(dst[i:], src[i:], stride, offset)
}
