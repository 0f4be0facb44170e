package raster

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// Shear moves each row right by slope pixels for each row below the middle, onto
// paper wide enough to hold it. The middle of the image stays the middle.
func (g *Gray) Shear(slope float64) *Gray {
	margin := int(math.Ceil(math.Abs(slope) * float64(g.H) / 2))
	out, padded := NewPaper(g.W+2*margin, g.H), NewPaper(g.W+2, 1).Pix
	weights := make([]uint16, 2)
	for y := range g.H {
		left, part := math.Modf(float64(margin) + slope*(float64(y)-float64(g.H-1)/2))
		weights[0] = uint16(part*kernel.BlendUnit + 0.5)
		weights[1] = kernel.BlendUnit - weights[0]
		copy(padded[1:], g.Row(y))
		row := out.Row(y)[int(left):]
		kernel.Blend(row[:min(len(row), g.W+1)], padded, 1, weights)
	}
	return out
}
