// Package stroke holds writing as the centre lines of its strokes. In that form
// a font, a pen and a finger look alike, and bending or redrawing a word costs
// a few hundred points rather than every pixel.
//
// It may import raster.
package stroke

import (
	"iter"
	"math"
	"slices"
)

// Point is a place on the page: X grows to the right and Y downwards.
type Point struct{ X, Y float32 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled by k.
func (p Point) Times(k float32) Point { return Point{p.X * k, p.Y * k} }

// Norm returns the distance of p from the origin.
func (p Point) Norm() float32 { return float32(math.Sqrt(float64(p.X*p.X + p.Y*p.Y))) }

// Box is an upright rectangle that includes its edges.
type Box struct{ Min, Max Point }

// Size returns the width and the height.
func (b Box) Size() Point { return b.Max.Sub(b.Min) }

// Centre returns the middle of the box.
func (b Box) Centre() Point { return b.Min.Add(b.Max).Times(0.5) }

// Path is a line through one point or more. A single point is a dot.
type Path []Point

// Length returns the distance along the path.
func (p Path) Length() float32 {
	var sum float32
	for i := 1; i < len(p); i++ {
		sum += p[i].Sub(p[i-1]).Norm()
	}
	return sum
}

// Line returns the straight path from a to b, in steps no longer than step, so
// that it can be bent.
func Line(a, b Point, step float32) Path {
	n := int(b.Sub(a).Norm()/step) + 1
	path := make(Path, n+1)
	for i := range n {
		path[i] = a.Add(b.Sub(a).Times(float32(i) / float32(n)))
	}
	path[n] = b
	return path
}

// Ink is some writing: its paths, in no order. Paths that meet share an end point.
type Ink []Path

// Clone returns a copy that shares no points with ink.
func (ink Ink) Clone() Ink {
	points := slices.Concat(ink...)
	clone := make(Ink, len(ink))
	for i, path := range ink {
		clone[i], points = points[:len(path):len(path)], points[len(path):]
	}
	return clone
}

// Length returns the total length of the paths.
func (ink Ink) Length() float32 {
	var sum float32
	for _, path := range ink {
		sum += path.Length()
	}
	return sum
}

// Bounds returns the smallest box around the ink, or the zero box for none.
func (ink Ink) Bounds() Box {
	if len(ink) == 0 {
		return Box{}
	}
	box := Box{ink[0][0], ink[0][0]}
	for _, path := range ink {
		for _, p := range path {
			box.Min = Point{min(box.Min.X, p.X), min(box.Min.Y, p.Y)}
			box.Max = Point{max(box.Max.X, p.X), max(box.Max.Y, p.Y)}
		}
	}
	return box
}

// Map replaces every point p by to(p).
func (ink Ink) Map(to func(Point) Point) {
	for _, path := range ink {
		for i, p := range path {
			path[i] = to(p)
		}
	}
}

// Move shifts the ink in place.
func (ink Ink) Move(by Point) { ink.Map(by.Add) }

// Ends yields the first and the last point of each path.
func (ink Ink) Ends() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for _, path := range ink {
			if !yield(path[0]) || !yield(path[len(path)-1]) {
				return
			}
		}
	}
}
