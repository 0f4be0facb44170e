package raster

import "math/bits"

// Thin reduces the ink of a binary image to centre lines one pixel wide, keeping
// every component, however small (Guo and Hall, 1989).
func (g *Gray) Thin() *Gray {
	padded := g.Crop(g.Bounds().Inset(-1))
	pix, w := padded.Pix, padded.W
	var left, gone []int32
	for _, r := range padded.Runs() {
		for x := r.Left; x < r.Right; x++ {
			left = append(left, r.Y*int32(w)+x)
		}
	}
	for pass, idle := 0, 0; idle < 2; pass++ {
		kept := left[:0]
		gone = gone[:0]
		for _, at := range left {
			above, level, below := pix[int(at)-w-1:][:3], pix[at-1:][:3], pix[int(at)+w-1:][:3]
			// Paper is all ones, so each neighbour gives its own bit: east first, anticlockwise.
			paper := level[2]&1 | above[2]&2 | above[1]&4 | above[0]&8 | level[0]&16 | below[0]&32 | below[1]&64 | below[2]&128
			if removable[pass&1][^paper] {
				gone = append(gone, at)
			} else {
				kept = append(kept, at)
			}
		}
		for _, at := range gone {
			pix[at] = Paper
		}
		left, idle = kept, idle+1
		if len(gone) > 0 {
			idle = 0
		}
	}
	return padded.Crop(padded.Bounds().Inset(1))
}

// removable says, for each of the two alternating passes and each ring of ink
// neighbours, whether the pixel in the middle may go.
var removable = func() (table [2][256]bool) {
	const sides = 0b01010101
	for i := range 256 {
		ring := uint8(i)
		next, afterNext := bits.RotateLeft8(ring, -1), bits.RotateLeft8(ring, -2)
		crossings := bits.OnesCount8(^ring & (next | afterNext) & sides)
		pairs := min(bits.OnesCount8((ring|next)&sides), bits.OnesCount8((ring|next)&^sides))
		for pass := range table {
			r := bits.RotateLeft8(ring, -4*pass)
			shielded := r&1 != 0 && (r&2 != 0 || r&4 != 0 || r&128 == 0)
			table[pass][i] = crossings == 1 && pairs >= 2 && pairs <= 3 && !shielded
		}
	}
	return table
}()
