package raster

import (
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

// Transpose swaps rows and columns.
func (g *Gray) Transpose() *Gray {
	out := NewGray(g.H, g.W)
	kernel.Transpose(out.Pix, g.Pix, g.W)
	return out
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
