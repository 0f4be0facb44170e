package feature

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// A Bank holds square filters of one odd size, each a row that adds up to 0.
type Bank kernel.Matrix

func (b Bank) size() int { return int(math.Round(math.Sqrt(float64(b.Cols)))) }

// respond correlates the darkness of g with every filter, and gives visit each
// row's responses: one row for each filter. The pixels at the edge repeat outwards.
func (b Bank) respond(g *raster.Gray, visit func(y int, responses kernel.Matrix)) {
	size := b.size()
	const fastWidth = 32
	width := (g.W + fastWidth - 1) / fastWidth * fastWidth
	padded := raster.NewGray(width+size-1, g.H+size-1)
	for y := range padded.H {
		from, to := g.Row(min(max(y-size/2, 0), g.H-1)), padded.Row(y)
		for x := range to {
			to[x] = from[min(max(x-size/2, 0), g.W-1)]
		}
	}
	dark, responses := padded.Darkness(), kernel.NewMatrix(b.Rows, width)
	for y := range g.H {
		clear(responses.Data)
		for row := range size {
			// The rows of shifted are one row of the image, each a pixel further on.
			taps := kernel.View{Rows: b.Rows, Cols: size, Stride: b.Cols, Data: b.Data[row*size:]}
			shifted := kernel.View{Rows: size, Cols: width, Stride: 1, Data: dark.Row(y + row)}
			kernel.MulAdd(responses.View(), taps, shifted)
		}
		visit(y, responses)
	}
}

// Signs labels each pixel with a bit for each of up to 16 filters, set where its
// response is positive. Codes are unchanged by brightness and contrast.
func (b Bank) Signs(g *raster.Gray) Codes {
	// On flat grey a response is only rounding, which differs between processors.
	const flat = 1e-4
	codes := Codes{W: g.W, H: g.H, Count: 1 << b.Rows, Pix: make([]uint16, len(g.Pix))}
	b.respond(g, func(y int, responses kernel.Matrix) {
		row := codes.Row(y)
		for bit := range b.Rows {
			for x, response := range responses.Row(bit)[:len(row)] {
				row[x] |= uint16(math.Float32bits(flat-response)>>31) << bit
			}
		}
	})
	return codes
}

func (b Bank) check(filters, size int) error {
	if b.Rows != filters || b.Cols != size*size || size%2 == 0 {
		return stage.ErrWeights
	}
	return nil
}

// unitBank scales each filter to unit length, in place.
func unitBank(filters kernel.Matrix) kernel.Matrix {
	for i := range filters.Rows {
		kernel.Normalise(filters.Row(i))
	}
	return filters
}
