//go:build goexperiment.simd

package kernel

import (
	"simd"
	"unsafe"
)

func init() {
	if accelerated {
		roundPairs, coarseProduct = roundPairsSIMD, coarseProductSIMD
	}
}

func roundPairsSIMD(dst []uint32, v []float32, factor float32) {
	f, round, mask := simd.BroadcastFloat32s(factor), simd.BroadcastFloat32s(rounder), simd.BroadcastUint32s(0xffff)
	if len(v) != 2*len(dst) || len(dst)%f.Len() != 0 {
		roundPairsPlain(dst, v, factor)
		return
	}
	d, p := start(dst), start(v)
	for i := 0; i < len(dst); i += f.Len() {
		low, high := simd.LoadFloat32s(floats(p, i)).MulAdd(f, round), simd.LoadFloat32s(floats(p, len(dst)+i)).MulAdd(f, round)
		low.ToBits().And(mask).Or(high.ToBits().ShiftAllLeft(16)).ReshapeToUint8s().Store(octets(d, 4*i))
	}
	leave()
}

// coarseProductSIMD works in tiles of 2 rows by 4 vectors. Its loop is unrolled,
// since Go keeps a tile's sums in memory from one turn to the next.
func coarseProductSIMD(dst []float32, t *coarseTile, c *Coarse) {
	const row = 4 * coarseStrip // in bytes
	step0, step1 := simd.BroadcastFloat32s(t.steps[0]), simd.BroadcastFloat32s(t.steps[1])
	lanes, pairs, width := step0.Len(), c.pairs, len(c.scales)
	for j := 0; j < width; j += 4 * lanes {
		var c00, c01, c02, c03, c10, c11, c12, c13, b0, b1, b2, b3, x simd.Uint16s
		strip := start(c.levels[j/coarseStrip*coarseStrip*pairs+j%coarseStrip:])
		for k := 0; k < pairs; k += 4 {
			b, a0 := unsafe.Add(strip, k*row), unsafe.Add(start(t.rounded), 4*k)
			a1 := unsafe.Add(a0, 4*pairs)
			b0, b1, b2, b3 = halves(b, 0), halves(b, 4*lanes), halves(b, 8*lanes), halves(b, 12*lanes)
			x = pairAt(a0, 0)
			c00, c01, c02, c03 = b0.Mul(x).Add(c00), b1.Mul(x).Add(c01), b2.Mul(x).Add(c02), b3.Mul(x).Add(c03)
			x = pairAt(a1, 0)
			c10, c11, c12, c13 = b0.Mul(x).Add(c10), b1.Mul(x).Add(c11), b2.Mul(x).Add(c12), b3.Mul(x).Add(c13)
			b0, b1, b2, b3 = halves(b, row), halves(b, row+4*lanes), halves(b, row+8*lanes), halves(b, row+12*lanes)
			x = pairAt(a0, 1)
			c00, c01, c02, c03 = b0.Mul(x).Add(c00), b1.Mul(x).Add(c01), b2.Mul(x).Add(c02), b3.Mul(x).Add(c03)
			x = pairAt(a1, 1)
			c10, c11, c12, c13 = b0.Mul(x).Add(c10), b1.Mul(x).Add(c11), b2.Mul(x).Add(c12), b3.Mul(x).Add(c13)
			b0, b1, b2, b3 = halves(b, 2*row), halves(b, 2*row+4*lanes), halves(b, 2*row+8*lanes), halves(b, 2*row+12*lanes)
			x = pairAt(a0, 2)
			c00, c01, c02, c03 = b0.Mul(x).Add(c00), b1.Mul(x).Add(c01), b2.Mul(x).Add(c02), b3.Mul(x).Add(c03)
			x = pairAt(a1, 2)
			c10, c11, c12, c13 = b0.Mul(x).Add(c10), b1.Mul(x).Add(c11), b2.Mul(x).Add(c12), b3.Mul(x).Add(c13)
			b0, b1, b2, b3 = halves(b, 3*row), halves(b, 3*row+4*lanes), halves(b, 3*row+8*lanes), halves(b, 3*row+12*lanes)
			x = pairAt(a0, 3)
			c00, c01, c02, c03 = b0.Mul(x).Add(c00), b1.Mul(x).Add(c01), b2.Mul(x).Add(c02), b3.Mul(x).Add(c03)
			x = pairAt(a1, 3)
			c10, c11, c12, c13 = b0.Mul(x).Add(c10), b1.Mul(x).Add(c11), b2.Mul(x).Add(c12), b3.Mul(x).Add(c13)
		}
		d, scales, bias := start(dst[j:]), start(c.scales[j:]), start(t.bias[j:])
		scale, offset := simd.LoadFloat32s(floats(scales, 0)), simd.LoadFloat32s(floats(bias, 0))
		addHalves(c00).Mul(step0).MulAdd(scale, offset).Store(floats(d, 0))
		addHalves(c10).Mul(step1).MulAdd(scale, offset).Store(floats(d, width))
		scale, offset = simd.LoadFloat32s(floats(scales, lanes)), simd.LoadFloat32s(floats(bias, lanes))
		addHalves(c01).Mul(step0).MulAdd(scale, offset).Store(floats(d, lanes))
		addHalves(c11).Mul(step1).MulAdd(scale, offset).Store(floats(d, width+lanes))
		scale, offset = simd.LoadFloat32s(floats(scales, 2*lanes)), simd.LoadFloat32s(floats(bias, 2*lanes))
		addHalves(c02).Mul(step0).MulAdd(scale, offset).Store(floats(d, 2*lanes))
		addHalves(c12).Mul(step1).MulAdd(scale, offset).Store(floats(d, width+2*lanes))
		scale, offset = simd.LoadFloat32s(floats(scales, 3*lanes)), simd.LoadFloat32s(floats(bias, 3*lanes))
		addHalves(c03).Mul(step0).MulAdd(scale, offset).Store(floats(d, 3*lanes))
		addHalves(c13).Mul(step1).MulAdd(scale, offset).Store(floats(d, width+3*lanes))
	}
	leave()
}

// halves loads the 16-bit numbers that lie i bytes after p.
func halves(p unsafe.Pointer, i int) simd.Uint16s {
	return simd.LoadUint16s((*[maxVectorBytes / 2]uint16)(unsafe.Add(p, i))[:])
}

func pairAt(p unsafe.Pointer, i int) simd.Uint16s {
	return simd.BroadcastUint32s(*(*uint32)(unsafe.Add(p, 4*i))).ReshapeToUint16s()
}

func addHalves(v simd.Uint16s) simd.Float32s {
	words := v.ReshapeToUint32s().BitsToInt32()
	return words.ShiftAllLeft(16).ShiftAllRight(16).Add(words.ShiftAllRight(16)).ConvertToFloat32()
}
