package raster

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// Grow thickens the ink by a number of pixels on every side, with a round brush,
// or thins it if the number is negative. A fraction of a pixel needs a binary image.
// With no change to make it returns g itself.
func (g *Gray) Grow(pixels float64) *Gray {
	const negligible, sigma = 0.15, 0.7
	whole, out := int(math.Round(pixels)), g
	if whole > 0 {
		out = g.overDisc(whole, kernel.Darker)
	} else if whole < 0 {
		out = g.overDisc(-whole, kernel.Lighter)
	}
	if rest := pixels - float64(whole); math.Abs(rest) > negligible {
		// A blurred edge crosses each grey level at its own distance from the true one.
		out = out.Blur(sigma).Threshold(uint8(Paper * (1 + math.Erf(rest/sigma/math.Sqrt2)) / 2))
	}
	return out
}

// overDisc replaces each pixel by the pick of the disc around it.
func (g *Gray) overDisc(radius int, pick func(dst, a, b []uint8)) *Gray {
	out, rows := g.Clone(), NewPaper(g.W+2*radius, 2*radius+1) // a ring, with margins
	blank := NewPaper(g.W, 1).Pix
	for y := -radius; y < g.H; y++ {
		entering := blank
		if y+radius < g.H {
			entering = g.Row(y + radius)
		}
		copy(rows.Row((y + 2*radius) % rows.H)[radius:], entering)
		for dy := -radius; dy <= radius && y >= 0; dy++ {
			reach := int(math.Sqrt(float64(radius*radius - dy*dy)))
			for dx := -reach; dx <= reach; dx++ {
				pick(out.Row(y), out.Row(y), rows.Row((y + radius + dy) % rows.H)[radius+dx:])
			}
		}
	}
	return out
}
