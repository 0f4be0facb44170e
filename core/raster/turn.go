package raster

import (
	"encoding/binary"
	"slices"
)

// Transpose swaps rows and columns.
func (g *Gray) Transpose() *Gray {
	out := NewGray(g.H, g.W)
	if g.W < 8 || g.H < 8 {
		for i, v := range g.Pix {
			out.Pix[i%g.W*g.H+i/g.W] = v
		}
		return out
	}
	const band = 64 // rows that fill a cache line of the result
	for top := 0; top < g.H; top += band {
		for left := 0; left < g.W; left += 8 {
			for row := top; row < min(top+band, g.H); row += 8 {
				x, y := min(left, g.W-8), min(row, g.H-8) // the last blocks overlap
				transposeBlock(out.Pix[x*g.H+y:], g.H, g.Pix[y*g.W+x:], g.W)
			}
		}
	}
	return out
}

// transposeBlock transposes 8×8 pixels held in eight words, by swapping quarters
// of the block, then of each quarter, then of each of those.
func transposeBlock(dst []uint8, dstStep int, src []uint8, srcStep int) {
	le := binary.LittleEndian
	r0, r1, r2, r3 := le.Uint64(src), le.Uint64(src[srcStep:]), le.Uint64(src[2*srcStep:]), le.Uint64(src[3*srcStep:])
	r4, r5, r6, r7 := le.Uint64(src[4*srcStep:]), le.Uint64(src[5*srcStep:]), le.Uint64(src[6*srcStep:]), le.Uint64(src[7*srcStep:])
	const fours, twos, ones = 0x00000000ffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff
	r0, r4 = swapBits(r0, r4, 32, fours)
	r1, r5 = swapBits(r1, r5, 32, fours)
	r2, r6 = swapBits(r2, r6, 32, fours)
	r3, r7 = swapBits(r3, r7, 32, fours)
	r0, r2 = swapBits(r0, r2, 16, twos)
	r1, r3 = swapBits(r1, r3, 16, twos)
	r4, r6 = swapBits(r4, r6, 16, twos)
	r5, r7 = swapBits(r5, r7, 16, twos)
	r0, r1 = swapBits(r0, r1, 8, ones)
	r2, r3 = swapBits(r2, r3, 8, ones)
	r4, r5 = swapBits(r4, r5, 8, ones)
	r6, r7 = swapBits(r6, r7, 8, ones)
	for i, r := range [8]uint64{r0, r1, r2, r3, r4, r5, r6, r7} {
		le.PutUint64(dst[i*dstStep:], r)
	}
}

func swapBits(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}

// Flip turns the image upside down, keeping left and right.
func (g *Gray) Flip() *Gray {
	out := NewGray(g.W, g.H)
	for y := range g.H {
		copy(out.Row(y), g.Row(g.H-1-y))
	}
	return out
}

// Mirror swaps left and right.
func (g *Gray) Mirror() *Gray {
	out := g.Clone()
	for y := range g.H {
		slices.Reverse(out.Row(y))
	}
	return out
}

// Turn rotates the image clockwise by quarter turns. With none it returns g itself.
func (g *Gray) Turn(quarters int) *Gray {
	switch quarters & 3 {
	case 1:
		return g.Flip().Transpose()
	case 2:
		return g.Flip().Mirror()
	case 3:
		return g.Transpose().Flip()
	}
	return g
}
