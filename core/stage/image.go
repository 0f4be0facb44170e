package stage

import (
	"image"
	"math"

	"github.com/ductus-project/ductus/core/raster"
)

// Image is a page or a piece of one.
type Image struct {
	*raster.Gray
	Frame Frame
	// ink is kept from one stage to the next for as long as the pixels stay the same.
	ink *ink
}

// Frame relates an image to the page that it was made from. The zero Frame is the page itself.
type Frame struct {
	// Origin is where the image's top left corner lies on the page.
	Origin Point
	// Step is the distance on the page of one pixel to the right, less (1, 0).
	// Its size gives the scale and its direction the rotation.
	Step Point
	// EitherWayUp marks an image that may well be upside down.
	EitherWayUp bool
}

// Point is a place on an image, in pixels from its top left corner.
type Point struct{ X, Y float32 }

// ToPage returns the place on the page of a point of the image.
func (f Frame) ToPage(p Point) Point {
	cos, sin := f.Step.X+1, f.Step.Y
	return Point{f.Origin.X + cos*p.X - sin*p.Y, f.Origin.Y + sin*p.X + cos*p.Y}
}

// With returns other pixels in the same frame.
func (m Image) With(pixels *raster.Gray) Image { return Image{Gray: pixels, Frame: m.Frame} }

// Moved returns pixels whose top left corner lies at origin in m, and whose
// next pixel to the right lies step further.
func (m Image) Moved(pixels *raster.Gray, origin, step Point) Image {
	turned := Frame{Step: m.Frame.Step}.ToPage(step)
	return Image{Gray: pixels, Frame: Frame{m.Frame.ToPage(origin), Point{turned.X - 1, turned.Y}, m.Frame.EitherWayUp}}
}

// Scaled resizes the image by a factor.
func (m Image) Scaled(factor float64) Image {
	pixels := m.Scale(factor)
	return m.Moved(pixels, Point{}, Point{X: float32(m.W+m.H) / float32(pixels.W+pixels.H)})
}

// Cropped returns a part of the image.
func (m Image) Cropped(r image.Rectangle) Image {
	return m.Moved(m.Crop(r), Point{float32(r.Min.X), float32(r.Min.Y)}, Point{X: 1})
}

// Turned rotates the image clockwise by quarter turns.
func (m Image) Turned(quarters int) Image {
	return m.pivoted(m.Turn(quarters), float64(quarters)*math.Pi/2)
}

// Rotated rotates the image clockwise by any angle.
func (m Image) Rotated(radians float64) Image { return m.pivoted(m.Rotate(radians), radians) }

// pivoted places pixels that are m rotated about its centre.
func (m Image) pivoted(pixels *raster.Gray, radians float64) Image {
	sin, cos := math.Sincos(-radians)
	step := Point{float32(cos), float32(sin)}
	centre := Frame{Step: Point{step.X - 1, step.Y}}.ToPage(Point{float32(pixels.W) / 2, float32(pixels.H) / 2})
	return m.Moved(pixels, Point{float32(m.W)/2 - centre.X, float32(m.H)/2 - centre.Y}, step)
}
