package feature

import (
	"image"
	"math"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
)

// gradientField holds the smoothed direction planes of an image side by side, each
// with a margin, so that one filter serves them all. That would be eight times the
// image, so it keeps only the rows in use, and must be read from the top down.
type gradientField struct {
	ink  *raster.Gray // with the margin
	ring *raster.Gray // row y of the planes is its row y mod its height
	next int          // the first row not yet made
	step int
	// Smoothing is by tent filters with taps this far apart. Each is done in place, and
	// so moves the planes up and to the left by its spacing: by reach in all.
	spacings []int
	reach    int
}

func newGradientField(ink *raster.Gray, step int) *gradientField {
	f := &gradientField{step: step}
	// Together the tents are nearly a Gaussian with a σ of 0.43 steps.
	for wanted := (3*step*step + 4) / 8; wanted > 0; {
		spacing := min(int(math.Sqrt(float64(wanted))), max(f.reach, 1))
		f.spacings, f.reach, wanted = append(f.spacings, spacing), f.reach+spacing, wanted-spacing*spacing
	}
	f.ink = ink.Crop(ink.Bounds().Inset(-(step*gridSide/2 + f.reach + 1)))
	f.ring = raster.NewGray(kernel.DirectionCount*f.ink.W, f.height())
	return f
}

// height is how many rows one grid depends on.
func (f *gradientField) height() int { return (gridSide-1)*f.step + 2*f.reach + 1 }

func (f *gradientField) row(y int) []uint8 { return f.ring.Row(y % f.ring.H) }

// advance makes one more row, which completes that 2·reach before it.
func (f *gradientField) advance(firstWanted int) {
	y := f.next
	f.next++
	row := f.row(y)
	kernel.Directions(row, f.ink.Row(y-1), f.ink.Row(y), f.ink.Row(y+1))
	for _, s := range f.spacings {
		kernel.NegativeTent(row[:len(row)-2*s], row, row[s:], row[2*s:])
	}
	for _, s := range f.spacings {
		if y -= 2 * s; y < firstWanted {
			return
		}
		kernel.NegativeTent(f.row(y), f.row(y), f.row(y+s), f.row(y+2*s))
	}
}

// roots holds the square root of each level, on an axis and on a diagonal.
var roots = func() (table [2][256]float32) {
	for level := range 256 {
		table[0][level], table[1][level] = float32(math.Sqrt(float64(level))), float32(math.Sqrt(math.Sqrt2*float64(level)))
	}
	return table
}()

// read fills dst with the grid around a pixel of the image.
func (f *gradientField) read(dst []float32, p image.Point) {
	corner := f.step*gridSide/2 + 1 - f.step*(gridSide-1)/2
	left, top := p.X+corner, p.Y+corner
	for f.next = max(f.next, top); f.next < top+f.height(); {
		f.advance(top)
	}
	for row := range gridSide {
		readRow((*[kernel.DirectionCount * gridSide]float32)(dst[row*kernel.DirectionCount*gridSide:]), f.row(top + row*f.step)[left:], f.ink.W, f.step)
	}
	kernel.Normalise(dst)
}

// readRow takes the planes, each w long, in pairs: an axis and a diagonal.
func readRow(dst *[kernel.DirectionCount * gridSide]float32, planes []uint8, w, step int) {
	for k := 0; k < kernel.DirectionCount; k += 2 {
		axis, diagonal, to := planes[k*w:], planes[(k+1)*w:], (*[2 * gridSide]float32)(dst[k*gridSide:])
		to[0], to[1], to[2], to[3] = roots[0][axis[0]], roots[0][axis[step]], roots[0][axis[2*step]], roots[0][axis[3*step]]
		to[4], to[5], to[6], to[7] = roots[1][diagonal[0]], roots[1][diagonal[step]], roots[1][diagonal[2*step]], roots[1][diagonal[3*step]]
	}
}
