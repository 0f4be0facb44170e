package raster

import (
	"encoding/binary"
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
	out := NewGray(g.W, g.H)
	for y := range g.H {
		reverse(out.Row(y), g.Row(y))
	}
	return out
}

func reverse(dst, src []uint8) {
	for ; len(src) >= 8; dst, src = dst[:len(dst)-8], src[8:] {
		binary.BigEndian.PutUint64(dst[len(dst)-8:], binary.LittleEndian.Uint64(src))
	}
	copy(dst, src)
	slices.Reverse(dst)
}

// Turn rotates the image clockwise by quarter turns. With none it returns g itself.
func (g *Gray) Turn(quarters int) *Gray {
	switch quarters & 3 {
	case 1:
		return g.Flip().Transpose()
	case 2:
		out := NewGray(g.W, g.H)
		reverse(out.Pix, g.Pix)
		return out
	case 3:
		return g.Transpose().Flip()
	}
	return g
}
