package raster

import (
	"math"
	"slices"
	"sync"

	"github.com/ductus-project/ductus/core/kernel"
)

// Resize returns g at a new size, through a triangle filter that widens when
// shrinking, so that thin strokes fade and do not vanish. At the same size it
// returns g itself.
func (g *Gray) Resize(w, h int) *Gray {
	const steepest = 16 // beyond this the 8-bit weights are too coarse for one pass
	if g.W > steepest*w || g.H > steepest*h {
		g = g.Resize(min(g.W, steepest*w), min(g.H, steepest*h))
	}
	if w == g.W && h == g.H {
		return g
	}
	out, down := NewGray(w, h), newResampling(g.H, h)
	if w == g.W {
		down.blend(out.Pix, g.Pix, w, 0)
		return out
	}
	// Vectors run along rows, so the width is changed on a transposed band, which stays in cache.
	const band = 128
	across, size := newResampling(g.W, w), min(band, h)*max(g.W, w)
	room := bands.Get().(*[]uint8)
	defer bands.Put(room)
	*room = slices.Grow((*room)[:0], 2*size)
	a, b := (*room)[:size], (*room)[size:2*size]
	for next, rows := 0, min(band, h); next < h; next += rows {
		top := min(next, h-rows) // the last band overlaps the one before
		down.blend(a[:rows*g.W], g.Pix, g.W, top)
		kernel.Transpose(b[:rows*g.W], a[:rows*g.W], g.W)
		across.blend(a[:rows*w], b, rows, 0)
		kernel.Transpose(out.Pix[top*w:][:rows*w], a[:rows*w], rows)
	}
	return out
}

var bands = sync.Pool{New: func() any { return new([]uint8) }}

// Scale resizes g by a factor, to at least one pixel each way.
func (g *Gray) Scale(factor float64) *Gray {
	return g.Resize(max(1, int(math.Round(float64(g.W)*factor))), max(1, int(math.Round(float64(g.H)*factor))))
}

// Fit shrinks g, if needed, so that its longer side is at most side.
func (g *Gray) Fit(side int) *Gray { return g.Scale(min(1, float64(side)/float64(max(g.W, g.H)))) }

// resampling says how each of some new rows is blended from the old ones.
type resampling struct {
	rows    []taps
	weights []uint16
}

// taps are the first of some neighbouring rows, and where their weights lie.
type taps struct{ first, from, to int32 }

func newResampling(from, to int) resampling {
	ratio := float64(from) / float64(to)
	reach := max(1, ratio)
	r, shape := resampling{make([]taps, to), make([]uint16, 0, to*(int(2*reach)+1))}, make([]float32, int(2*reach)+2)
	for y := range r.rows {
		centre := (float64(y)+0.5)*ratio - 0.5
		first, last := max(0, int(math.Floor(centre-reach))+1), min(from-1, int(math.Ceil(centre+reach))-1)
		for row := first; row <= last; row++ {
			shape[row-first] = float32(reach - math.Abs(float64(row)-centre))
		}
		r.rows[y] = taps{int32(first), int32(len(r.weights)), int32(len(r.weights) + last + 1 - first)}
		r.weights = blendWeights(r.weights, shape[:last+1-first])
	}
	return r
}

// blend writes some of the new rows, from top on, each w long.
func (r resampling) blend(dst, src []uint8, w, top int) {
	for y, t := range r.rows[top:][:len(dst)/w] {
		kernel.Blend(dst[y*w:][:w], src[int(t.first)*w:], w, r.weights[t.from:t.to])
	}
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
