package raster

import (
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

// Gaussian returns the weights of a Gaussian cut at three σ, which add up to 1.
func Gaussian(sigma float64) []float32 {
	if sigma <= 0 {
		return []float32{1}
	}
	radius := int(3*sigma + 0.5)
	weights, total := make([]float32, 2*radius+1), 0.0
	for i := range weights {
		d := float64(i-radius) / sigma
		w := math.Exp(-d * d / 2)
		weights[i], total = float32(w), total+w
	}
	kernel.Scale(weights, float32(1/total))
	return weights
}

// Box returns the weights of a mean over 2·radius+1 pixels.
func Box(radius int) []float32 { return slices.Repeat([]float32{1 / float32(2*radius+1)}, 2*radius+1) }

// Filter correlates p with across along its rows and with down along its columns.
// Both have odd lengths. The pixels at the edge repeat outwards.
func (p *Plane) Filter(across, down []float32) *Plane {
	out := NewPlane(p.W, p.H)
	p.FilterInto(out.Pix, across, down)
	return out
}

// FilterInto is Filter into memory that is already there, and is not p's own.
func (p *Plane) FilterInto(dst, across, down []float32) {
	separable(dst, p.Pix, p.W, p.H, across, down, kernel.WeightedSum)
}

// Blur applies a Gaussian filter.
func (p *Plane) Blur(sigma float64) *Plane {
	weights := Gaussian(sigma)
	return p.Filter(weights, weights)
}

// Blur applies a Gaussian filter, in 8-bit arithmetic.
func (g *Gray) Blur(sigma float64) *Gray { return g.Smooth(Gaussian(sigma)) }

// Smooth applies an odd number of weights, none negative, along rows and columns.
func (g *Gray) Smooth(shape []float32) *Gray {
	weights := blendWeights(nil, shape)
	return &Gray{g.W, g.H, separable(make([]uint8, len(g.Pix)), g.Pix, g.W, g.H, weights, weights, kernel.Blend)}
}

// separable filters down the columns into one padded row, then along that row,
// so that nothing but the result is as large as the image.
func separable[P, W any](out, pix []P, w, h int, across, down []W, filter func(dst, src []P, step int, weights []W)) []P {
	if len(pix) == 0 {
		return out
	}
	side, reach := len(across)/2, len(down)/2
	row, edge := make([]P, w+2*side), make([]P, w*len(down))
	for y := range h {
		window := edge
		if y >= reach && y+reach < h {
			window = pix[(y-reach)*w:]
		} else {
			for k := range down {
				copy(edge[k*w:(k+1)*w], pix[min(max(y+k-reach, 0), h-1)*w:])
			}
		}
		filter(row[side:side+w], window, w, down)
		for i := range side {
			row[i], row[side+w+i] = row[side], row[side+w-1]
		}
		filter(out[y*w:(y+1)*w], row, 1, across)
	}
	return out
}

// Darkest replaces each pixel by the darkest in the square of that radius around it: ink grows.
func (g *Gray) Darkest(radius int) *Gray { return g.extreme(radius, kernel.Darker) }

// Lightest replaces each pixel by the lightest in the square of that radius around it: ink shrinks.
func (g *Gray) Lightest(radius int) *Gray { return g.extreme(radius, kernel.Lighter) }

func (g *Gray) extreme(radius int, pick func(dst, a, b []uint8)) *Gray {
	taps := make([]struct{}, 2*radius+1)
	return &Gray{g.W, g.H, separable(make([]uint8, len(g.Pix)), g.Pix, g.W, g.H, taps, taps, func(dst, src []uint8, step int, taps []struct{}) {
		copy(dst, src)
		for k := 1; k < len(taps); k++ {
			pick(dst, dst, src[k*step:])
		}
	})}
}
