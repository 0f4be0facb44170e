// Package raster holds the grey image and the operations on it that know
// nothing of handwriting. It imports only kernel.
//
// Operations return a new image and leave their input as it was. A binary image
// is a Gray that holds only Ink and Paper.
package raster

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
)

// The two levels of a binary image.
const (
	Ink   = 0
	Paper = 255
)

// Gray is an 8-bit image stored row by row, with its origin at the top left.
type Gray struct {
	W, H int
	Pix  []uint8
}

// NewGray returns a black image.
func NewGray(w, h int) *Gray { return &Gray{w, h, make([]uint8, w*h)} }

// NewPaper returns a white image.
func NewPaper(w, h int) *Gray { return &Gray{w, h, bytes.Repeat([]uint8{Paper}, w*h)} }

// Row returns row y, sharing its storage.
func (g *Gray) Row(y int) []uint8 { return g.Pix[y*g.W : (y+1)*g.W] }

// At returns a pixel, or Paper outside the image.
func (g *Gray) At(x, y int) uint8 {
	if uint(x) >= uint(g.W) || uint(y) >= uint(g.H) {
		return Paper
	}
	return g.Pix[y*g.W+x]
}

// Bounds returns the image's rectangle.
func (g *Gray) Bounds() image.Rectangle { return image.Rect(0, 0, g.W, g.H) }

// Image views g as a standard image, for encoding and drawing.
func (g *Gray) Image() *image.Gray { return &image.Gray{Pix: g.Pix, Stride: g.W, Rect: g.Bounds()} }

// Clone returns a copy.
func (g *Gray) Clone() *Gray { return &Gray{g.W, g.H, slices.Clone(g.Pix)} }

// Crop returns the part of g in r, with Paper where r reaches outside it.
func (g *Gray) Crop(r image.Rectangle) *Gray {
	inside := r.Intersect(g.Bounds())
	rows := make([][]uint8, inside.Dy())
	for y := range rows {
		rows[y] = g.Row(inside.Min.Y + y)[inside.Min.X:inside.Max.X]
	}
	if inside == r {
		return &Gray{r.Dx(), r.Dy(), bytes.Join(rows, nil)} // which does not clear its memory first
	}
	out := NewPaper(r.Dx(), r.Dy())
	for y, row := range rows {
		copy(out.Row(inside.Min.Y + y - r.Min.Y)[inside.Min.X-r.Min.X:], row)
	}
	return out
}

// Invert returns the negative.
func (g *Gray) Invert() *Gray {
	out, i := NewGray(g.W, g.H), 0
	for ; i+8 <= len(g.Pix); i += 8 {
		binary.LittleEndian.PutUint64(out.Pix[i:], ^binary.LittleEndian.Uint64(g.Pix[i:]))
	}
	for ; i < len(g.Pix); i++ {
		out.Pix[i] = ^g.Pix[i]
	}
	return out
}

// Plane is an image of real numbers, stored as a Gray is.
type Plane struct {
	W, H int
	Pix  []float32
}

// NewPlane returns a plane of zeros.
func NewPlane(w, h int) *Plane { return &Plane{w, h, make([]float32, w*h)} }

// Row returns row y, sharing its storage.
func (p *Plane) Row(y int) []float32 { return p.Pix[y*p.W : (y+1)*p.W] }

// Darkness returns g as a plane, from 0 for Paper to 1 for Ink.
func (g *Gray) Darkness() *Plane {
	p := NewPlane(g.W, g.H)
	dst := p.Pix[:len(g.Pix)]
	var darkness [256]float32 // looking up is faster than converting
	for v := range darkness {
		darkness[v] = float32(Paper-v) * (1.0 / Paper)
	}
	for i, v := range g.Pix {
		dst[i] = darkness[v]
	}
	return p
}

// Gray is the inverse of Darkness. Values outside 0 to 1 are clipped.
func (p *Plane) Gray() *Gray {
	g := NewGray(p.W, p.H)
	for i, v := range p.Pix {
		g.Pix[i] = uint8(Paper - min(max(int(v*Paper+0.5), 0), Paper))
	}
	return g
}
