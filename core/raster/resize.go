package raster

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// Resize returns g at a new size, through a triangle filter that widens when
// shrinking, so that thin strokes fade and do not vanish. At the same size it
// returns g itself.
func (g *Gray) Resize(w, h int) *Gray {
	out := g.resizeHeight(h)
	if w != g.W {
		// Vectors run along rows, so the width is changed on the transposed image.
		out = out.Transpose().resizeHeight(w).Transpose()
	}
	return out
}

// Scale resizes g by a factor, to at least one pixel each way.
func (g *Gray) Scale(factor float64) *Gray {
	return g.Resize(max(1, int(math.Round(float64(g.W)*factor))), max(1, int(math.Round(float64(g.H)*factor))))
}

// Fit shrinks g, if needed, so that its longer side is at most side.
func (g *Gray) Fit(side int) *Gray { return g.Scale(min(1, float64(side)/float64(max(g.W, g.H)))) }

func (g *Gray) resizeHeight(h int) *Gray {
	if h == g.H {
		return g
	}
	const steepest = 16 // beyond this the 8-bit weights are too coarse for one pass
	if g.H > steepest*h {
		g = g.resizeHeight(steepest * h)
	}
	out, ratio := NewGray(g.W, h), float64(g.H)/float64(h)
	reach := max(1, ratio)
	var shape []float32
	var weights []uint16
	for y := range h {
		centre := (float64(y)+0.5)*ratio - 0.5
		first, last := max(0, int(math.Floor(centre-reach))+1), min(g.H-1, int(math.Ceil(centre+reach))-1)
		shape = shape[:0]
		for row := first; row <= last; row++ {
			shape = append(shape, float32(reach-math.Abs(float64(row)-centre)))
		}
		weights = blendWeights(weights[:0], shape)
		kernel.Blend(out.Row(y), g.Pix[first*g.W:], g.W, weights)
	}
	return out
}

// blendWeights appends whole weights in the proportions of shape. Rounding the
// running total makes them add up to exactly kernel.BlendUnit.
func blendWeights(dst []uint16, shape []float32) []uint16 {
	var total, running float32
	for _, s := range shape {
		total += s
	}
	var given uint16
	for _, s := range shape {
		running += s
		due := uint16(running/total*kernel.BlendUnit + 0.5)
		dst, given = append(dst, due-given), due
	}
	return dst
}
