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
	return &Plane{p.W, p.H, separable(p.Pix, p.W, p.H, across, down, kernel.WeightedSum)}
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
	return &Gray{g.W, g.H, separable(g.Pix, g.W, g.H, weights, weights, kernel.Blend)}
}

func separable[P, W any](pix []P, w, h int, across, down []W, filter func(dst, src []P, step int, weights []W)) []P {
	out, row := make([]P, len(pix)), rowFilter(pix, w, h, across, down, filter)
	for y := 0; y < h && w > 0; y++ {
		row(out[y*w:(y+1)*w], y)
	}
	return out
}

// Darkest replaces each pixel by the darkest in the square of that radius around it: ink grows.
func (g *Gray) Darkest(radius int) *Gray { return g.extreme(radius, kernel.Darker) }

// Lightest replaces each pixel by the lightest in the square of that radius around it: ink shrinks.
func (g *Gray) Lightest(radius int) *Gray { return g.extreme(radius, kernel.Lighter) }

func (g *Gray) extreme(radius int, pick func(dst, a, b []uint8)) *Gray {
	taps := make([]struct{}, 2*radius+1)
	return &Gray{g.W, g.H, separable(g.Pix, g.W, g.H, taps, taps, func(dst, src []uint8, step int, taps []struct{}) {
		copy(dst, src)
		for k := 1; k < len(taps); k++ {
			pick(dst, dst, src[k*step:])
		}
	})}
}
