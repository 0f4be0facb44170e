//go:build goexperiment.simd

package kernel

import (
	"simd"
	"unsafe"
)

func init() {
	if accelerated {
		transpose = transposeSIMD
	}
}

// transposeSIMD has no shuffles to use. It holds 8×8 pixels in one lane of eight
// vectors, and swaps quarters of the block, then of each quarter, then of each of those.
func transposeSIMD(dst, src []uint8, w, h int) {
	var d simd.Uint64s
	n := 8 * d.Len()
	if w < n || h < 8 {
		transposePlain(dst, src, w, h)
		return
	}
	fours, twos, ones := simd.BroadcastUint64s(0x00000000ffffffff), simd.BroadcastUint64s(0x0000ffff0000ffff), simd.BroadcastUint64s(0x00ff00ff00ff00ff)
	var blocks [8][maxVectorBytes / 8]uint64
	for top := 0; top < h; top += transposeBand {
		for left := 0; left < w; left += n {
			for row := top; row < min(top+transposeBand, h); row += 8 {
				x, y := min(left, w-n), min(row, h-8) // the last blocks overlap
				p := unsafe.Add(start(src), y*w+x)
				r0, r1 := simd.LoadUint64s(words(p, 0)), simd.LoadUint64s(words(p, w))
				r2, r3 := simd.LoadUint64s(words(p, 2*w)), simd.LoadUint64s(words(p, 3*w))
				r4, r5 := simd.LoadUint64s(words(p, 4*w)), simd.LoadUint64s(words(p, 5*w))
				r6, r7 := simd.LoadUint64s(words(p, 6*w)), simd.LoadUint64s(words(p, 7*w))
				d = r0.ShiftAllRight(32).Xor(r4).And(fours)
				r0, r4 = r0.Xor(d.ShiftAllLeft(32)), r4.Xor(d)
				d = r1.ShiftAllRight(32).Xor(r5).And(fours)
				r1, r5 = r1.Xor(d.ShiftAllLeft(32)), r5.Xor(d)
				d = r2.ShiftAllRight(32).Xor(r6).And(fours)
				r2, r6 = r2.Xor(d.ShiftAllLeft(32)), r6.Xor(d)
				d = r3.ShiftAllRight(32).Xor(r7).And(fours)
				r3, r7 = r3.Xor(d.ShiftAllLeft(32)), r7.Xor(d)
				d = r0.ShiftAllRight(16).Xor(r2).And(twos)
				r0, r2 = r0.Xor(d.ShiftAllLeft(16)), r2.Xor(d)
				d = r1.ShiftAllRight(16).Xor(r3).And(twos)
				r1, r3 = r1.Xor(d.ShiftAllLeft(16)), r3.Xor(d)
				d = r4.ShiftAllRight(16).Xor(r6).And(twos)
				r4, r6 = r4.Xor(d.ShiftAllLeft(16)), r6.Xor(d)
				d = r5.ShiftAllRight(16).Xor(r7).And(twos)
				r5, r7 = r5.Xor(d.ShiftAllLeft(16)), r7.Xor(d)
				d = r0.ShiftAllRight(8).Xor(r1).And(ones)
				r0, r1 = r0.Xor(d.ShiftAllLeft(8)), r1.Xor(d)
				d = r2.ShiftAllRight(8).Xor(r3).And(ones)
				r2, r3 = r2.Xor(d.ShiftAllLeft(8)), r3.Xor(d)
				d = r4.ShiftAllRight(8).Xor(r5).And(ones)
				r4, r5 = r4.Xor(d.ShiftAllLeft(8)), r5.Xor(d)
				d = r6.ShiftAllRight(8).Xor(r7).And(ones)
				r6, r7 = r6.Xor(d.ShiftAllLeft(8)), r7.Xor(d)
				r0.Store(blocks[0][:])
				r1.Store(blocks[1][:])
				r2.Store(blocks[2][:])
				r3.Store(blocks[3][:])
				r4.Store(blocks[4][:])
				r5.Store(blocks[5][:])
				r6.Store(blocks[6][:])
				r7.Store(blocks[7][:])
				for lane := range d.Len() {
					q := unsafe.Add(start(dst), (x+8*lane)*h+y)
					words(q, 0)[0], words(q, h)[0] = blocks[0][lane], blocks[1][lane]
					words(q, 2*h)[0], words(q, 3*h)[0] = blocks[2][lane], blocks[3][lane]
					words(q, 4*h)[0], words(q, 5*h)[0] = blocks[4][lane], blocks[5][lane]
					words(q, 6*h)[0], words(q, 7*h)[0] = blocks[6][lane], blocks[7][lane]
				}
			}
		}
	}
	leave()
}

// words views the memory i bytes after p, which every target may read and write unaligned.
func words(p unsafe.Pointer, i int) []uint64 {
	return (*[maxVectorBytes / 8]uint64)(unsafe.Add(p, i))[:]
}
