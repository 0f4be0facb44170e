package feature

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math"

	"github.com/ductus-project/ductus/core/raster"
)

// surroundings yields, for each row of g, the darkness within a margin of it on all sides.
// Beyond the image lies paper. Only a strip is held, which stays in the processor's cache.
func surroundings(g *raster.Gray, margin int) iter.Seq2[int, raster.Plane] {
	return func(yield func(int, raster.Plane) bool) {
		rows := 2*margin + 1
		strip, end := raster.NewPlane(g.W+2*margin, 3*rows), margin
		for y := range g.H + margin {
			if end == strip.H {
				end = copy(strip.Pix, strip.Pix[(end-rows+1)*strip.W:]) / strip.W
			}
			if clear(strip.Row(end)); y < g.H {
				darken(strip.Row(end)[margin:], g.Row(y))
			}
			end++
			if y >= margin && !yield(y-margin, raster.Plane{W: strip.W, H: rows, Pix: strip.Pix[(end-rows)*strip.W : end*strip.W]}) {
				return
			}
		}
	}
}

// inkedSpans returns a function that is given the rows of g in order. For each it gives stretches,
// from and up to a column, beyond which all within the margin is bare paper.
func inkedSpans(g *raster.Gray, margin int) func(y int) [][2]int {
	const width = 64 // of a block; the last also takes what is left over
	blankFrom, seen := make([]int, max(1, g.W/width)), 0
	bounds := func(block int) (left, right int) {
		if block == len(blankFrom)-1 {
			return block * width, g.W
		}
		return block * width, (block + 1) * width
	}
	var spans [][2]int
	return func(y int) [][2]int {
		for ; seen <= min(y+margin, g.H-1); seen++ {
			for block := range blankFrom {
				left, right := bounds(block)
				if near := g.Row(seen)[max(0, left-margin):min(g.W, right+margin)]; bytes.Count(near, []byte{raster.Paper}) < len(near) {
					blankFrom[block] = seen + margin + 1
				}
			}
		}
		spans = spans[:0]
		for block, from := range blankFrom {
			switch left, right := bounds(block); {
			case y >= from:
			case len(spans) > 0 && spans[len(spans)-1][1] == left:
				spans[len(spans)-1][1] = right
			default:
				spans = append(spans, [2]int{left, right})
			}
		}
		return spans
	}
}

// darken writes the darkness of pixels over zeros. It passes over bare paper, which is most of a page.
func darken(dst []float32, pixels []uint8) {
	const stride = 8
	for x := 0; x < len(pixels); x += stride {
		if x+stride <= len(pixels) && binary.LittleEndian.Uint64(pixels[x:]) == math.MaxUint64 {
			continue
		}
		for i := x; i < min(x+stride, len(pixels)); i++ {
			dst[i] = float32(raster.Paper-pixels[i]) * (1.0 / raster.Paper)
		}
	}
}
