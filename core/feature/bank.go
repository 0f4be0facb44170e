package feature

import (
	"errors"
	"math"
	"math/cmplx"
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// A Bank holds square filters of one odd size, each a row that adds up to 0.
type Bank kernel.Matrix

func (b Bank) size() int { return int(math.Round(math.Sqrt(float64(b.Cols)))) }

// Respond correlates the darkness of g with every filter, and gives visit each
// row's responses: one row for each filter. The pixels at the edge repeat outwards.
func (b Bank) Respond(g *raster.Gray, visit func(y int, responses kernel.Matrix)) {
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
	b.Respond(g, func(y int, responses kernel.Matrix) {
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

// samplePatches draws squares that are not flat from the training images, each less its mean.
func samplePatches(data *stage.Data, size int, augment bool) (kernel.Matrix, error) {
	if size%2 == 0 {
		return kernel.Matrix{}, errors.New("the size of a filter must be odd")
	}
	const enough, mostItems = 50_000, 1000
	items := data.Rand.Perm(data.Items)[:min(data.Items, mostItems)]
	patches, patch := kernel.Matrix{Cols: size * size}, make([]float32, size*size)
	for done, item := range items {
		samples, err := data.Item(item)
		if err != nil {
			return patches, err
		}
		for try := 0; try < enough/len(items) && len(samples) > 0; try++ {
			g := samples[data.Rand.IntN(len(samples))].Value.(stage.Image)
			if g.W < size || g.H < size {
				continue
			}
			centre, step := complex(float64(size/2+data.Rand.IntN(g.W-size+1)), float64(size/2+data.Rand.IntN(g.H-size+1))), 1+0i
			if augment {
				step = alteredStep(data.Rand)
			}
			for i := range patch {
				p := centre + step*complex(float64(i%size-size/2), float64(i/size-size/2))
				level := g.Sample(min(max(real(p), 0), float64(g.W-1)), min(max(imag(p), 0), float64(g.H-1)))
				patch[i] = float32(raster.Paper-level) / raster.Paper
			}
			if _, spread := (kernel.Matrix{Rows: len(patch), Cols: 1, Data: patch}).Centre(); spread != 1 {
				patches.Rows, patches.Data = patches.Rows+1, append(patches.Data, patch...)
			}
		}
		data.Progress(done+1, len(items))
	}
	if patches.Rows < patches.Cols {
		return patches, errors.New("the training images are too small or too plain to learn filters from")
	}
	return patches, nil
}

// alteredStep gives the step in an image, as x + iy, of one pixel in a copy of it. Korichi
// adds a turned, a zoomed and a shifted copy, and to a patch a shift makes no difference.
func alteredStep(rng *rand.Rand) complex128 {
	const mostTurn, leastZoom, mostZoom = 17 * math.Pi / 180, 0.7, 1.8
	switch rng.IntN(4) {
	case 0:
		return cmplx.Rect(1, mostTurn*rng.Float64())
	case 1:
		return complex(1/(leastZoom+(mostZoom-leastZoom)*rng.Float64()), 0)
	}
	return 1
}
