package raster

import "math"

// Sample interpolates between the four pixels around (x, y), where pixel centres
// lie on whole numbers. Outside the image is Paper.
func (g *Gray) Sample(x, y float64) uint8 {
	left, top := math.Floor(x), math.Floor(y)
	i, j, fx, fy := int(left), int(top), int((x-left)*256), int((y-top)*256)
	upper := int(g.At(i, j))*(256-fx) + int(g.At(i+1, j))*fx
	lower := int(g.At(i, j+1))*(256-fx) + int(g.At(i+1, j+1))*fx
	return uint8((upper*(256-fy) + lower*fy + 1<<15) >> 16)
}

// Warp returns a w×h image whose pixel (x, y) is g sampled at source(x, y).
func (g *Gray) Warp(w, h int, source func(x, y float64) (float64, float64)) *Gray {
	out := NewGray(w, h)
	for y := range h {
		row := out.Row(y)
		for x := range row {
			row[x] = g.Sample(source(float64(x), float64(y)))
		}
	}
	return out
}

// Rotate turns g clockwise about its centre, onto paper large enough to hold it.
func (g *Gray) Rotate(radians float64) *Gray {
	sin, cos := math.Sincos(radians)
	w := math.Round(math.Abs(cos)*float64(g.W) + math.Abs(sin)*float64(g.H))
	h := math.Round(math.Abs(sin)*float64(g.W) + math.Abs(cos)*float64(g.H))
	return g.Warp(int(w), int(h), func(x, y float64) (float64, float64) {
		x, y = x-(w-1)/2, y-(h-1)/2
		return cos*x + sin*y + float64(g.W-1)/2, cos*y - sin*x + float64(g.H-1)/2
	})
}
