// Package align finds landmarks with a small net, and uses them to set an object
// such as an ear upright and to scale. It imports nn, plaintext, stage and what is below them.
package align

import (
	"math"
	"math/cmplx"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// A shape holds landmarks as x + iy, in pixels from the centre of the top left one.
type shape []complex128

// pointOf measures a landmark from the image's corner, as stages do.
func pointOf(p complex128) stage.Point {
	return stage.Point{X: float32(real(p)) + 0.5, Y: float32(imag(p)) + 0.5}
}

// upright gives the direction in the image that is "to the right" once the
// landmarks' principal axis is vertical, by the smaller of the two turns.
func (s shape) upright() complex128 {
	var mean, squares complex128
	for _, p := range s {
		mean += p / complex(float64(len(s)), 0)
	}
	for _, p := range s {
		squares += (p - mean) * (p - mean)
	}
	// The sum of squares points at twice the angle of the axis.
	return cmplx.Rect(1, cmplx.Phase(-squares)/2)
}

// A window is a turned rectangle of an image: its centre, and its half sides.
type window struct{ centre, right, down complex128 }

// around gives the smallest window with a side along right that holds the shape.
func (s shape) around(right complex128) window {
	left, top, far, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, p := range s {
		p /= right
		left, top, far, bottom = min(left, real(p)), min(top, imag(p)), max(far, real(p)), max(bottom, imag(p))
	}
	return window{
		centre: right * complex(left+far, top+bottom) / 2,
		right:  right * complex(max(far-left, 1)/2, 0),
		down:   right * complex(0, max(bottom-top, 1)/2),
	}
}

func whole(g *raster.Gray) window {
	w, h := float64(g.W), float64(g.H)
	return window{complex(w-1, h-1) / 2, complex(w/2, 0), complex(0, h/2)}
}

// grown stretches the window's sides. A negative factor mirrors it.
func (w window) grown(across, down float64) window {
	return window{w.centre, w.right * complex(across, 0), w.down * complex(down, 0)}
}

// at gives the place in the image of a place in the window, which runs from -1 to 1 each way.
func (w window) at(u, v float64) complex128 {
	return w.centre + w.right*complex(u, 0) + w.down*complex(v, 0)
}

// locate is the inverse of at.
func (w window) locate(p complex128) (u, v float64) {
	return real((p - w.centre) / w.right), real((p - w.centre) / w.down)
}

// cut gives the window's pixels. Beyond the image its edge repeats.
func (w window) cut(g *raster.Gray, width, height int) *raster.Gray {
	// Sampling at up to the image's own fineness, and then shrinking, avoids aliasing.
	fine := int(min(max(2*cmplx.Abs(w.right)/float64(width), 2*cmplx.Abs(w.down)/float64(height), 1), 8))
	across, down := float64(fine*width), float64(fine*height)
	return g.Warp(fine*width, fine*height, func(x, y float64) (float64, float64) {
		p := w.at((2*x+1)/across-1, (2*y+1)/down-1)
		return min(max(real(p), 0), float64(g.W-1)), min(max(imag(p), 0), float64(g.H-1))
	}).Resize(width, height)
}
