// Package stage says what a stage of a recipe is, and defines the values that
// pass between stages. It imports only kernel and raster.
//
// A stage is a struct with an Apply method from one value type to another.
// Its tagged fields are what a recipe sets and what a model file stores:
//
//	type whiten struct {
//		Dimensions int           `param:"dimensions" range:"1,4096"`
//		Method     string        `param:"method" oneof:"exact,random"`
//		Mean       kernel.Matrix `weights:"mean,exact"` // exact: never quantized
//		Axes       kernel.Matrix `weights:"axes"`       // or a []kernel.Matrix
//	}
//
//	func (s *whiten) Apply(v stage.Vector) (stage.Vector, error)
//	func (s *whiten) Fit(data *stage.Data) error // if it learns
//	func (s *whiten) Check() error               // if its weights need checking or unpacking
//
//	func WhitenStage() stage.Definition {
//		return stage.Define("whiten", "Projects onto the principal axes.", &whiten{Dimensions: 64})
//	}
//
// Parameters are int, float64, bool, string, []int or []float64, and every number
// has a range. Apply is called from many goroutines at once, and changes neither
// the stage nor its input. Listing the definition in package catalog completes it.
package stage

import (
	"image"
	"math"
	"strings"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
)

// Value is anything that passes between stages.
type Value interface{ Type() Type }

// Type names a kind of value, and how many times it is nested in Many.
type Type struct {
	Kind  string
	Depth int
}

func (t Type) String() string { return strings.Repeat("many ", t.Depth) + t.Kind }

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

// Descriptors is a set of local descriptions, one a row.
type Descriptors struct {
	kernel.Matrix
	At []Point // where each lies on the page, or nil
}

// Vector describes a whole sample.
type Vector []float32

// Scores has one number for each label of the model. Higher is likelier.
type Scores []float32

// Sequence has one row for each step along a line of writing.
type Sequence struct{ kernel.Matrix }

// Lines holds the text lines of a page, in the page's pixels.
type Lines []Line

// Line is one line of text.
type Line struct {
	Baseline, Polygon []Point
	Words             [][]Point // the outline of each word, from left to right
}

// Many holds the samples cut from one page, or the results of a recipe's branches.
// A stage that takes a single value is applied to each; one that takes Many combines them.
type Many[T Value] []T

// Parts is a Many of any kind, as it travels between stages. It is never empty.
type Parts []Value

// Type implements Value.
func (Image) Type() Type { return Type{Kind: "image"} }

// Type implements Value.
func (Descriptors) Type() Type { return Type{Kind: "descriptors"} }

// Type implements Value.
func (Vector) Type() Type { return Type{Kind: "vector"} }

// Type implements Value.
func (Scores) Type() Type { return Type{Kind: "scores"} }

// Type implements Value.
func (Sequence) Type() Type { return Type{Kind: "sequence"} }

// Type implements Value.
func (Lines) Type() Type { return Type{Kind: "lines"} }

// Type implements Value.
func (Many[T]) Type() Type {
	var part T
	return Type{part.Type().Kind, 1}
}

// Type implements Value.
func (p Parts) Type() Type {
	t := p[0].Type()
	return Type{t.Kind, t.Depth + 1}
}

// Leaves returns the single values in v, however deeply they are nested.
func Leaves(v Value) []Value {
	parts, ok := v.(Parts)
	if !ok {
		return []Value{v}
	}
	var leaves []Value
	for _, part := range parts {
		leaves = append(leaves, Leaves(part)...)
	}
	return leaves
}

// nested converts between the Many of a stage and the Parts of the chain.
type nested interface {
	parts() Parts
	from(Parts) Value
}

func (m Many[T]) parts() Parts {
	parts := make(Parts, len(m))
	for i, v := range m {
		parts[i] = v
	}
	return parts
}

func (Many[T]) from(parts Parts) Value {
	m := make(Many[T], len(parts))
	for i, v := range parts {
		m[i] = v.(T)
	}
	return m
}

// As returns v as the type that a stage's Apply takes.
func As[T Value](v Value) T {
	var zero T
	if many, ok := any(zero).(nested); ok {
		v = many.from(v.(Parts))
	}
	return v.(T)
}
