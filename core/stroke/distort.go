package stroke

import (
	"math"
	"math/rand/v2"
)

// Pose is a change of size, slant and direction. The zero Pose changes nothing.
type Pose struct {
	Widen, Heighten float32 // natural logarithms of the two scales
	Slant           float32 // how far the top leans right, for each unit of height
	Turn            float32 // radians, clockwise on the page
}

// Vary returns a pose whose fields are normal, with those of p as deviations.
func (p Pose) Vary(rng *rand.Rand) Pose {
	normal := func(deviation float32) float32 { return deviation * float32(rng.NormFloat64()) }
	return Pose{normal(p.Widen), normal(p.Heighten), normal(p.Slant), normal(p.Turn)}
}

// About returns the pose as a mapping that leaves pivot where it is.
func (p Pose) About(pivot Point) func(Point) Point {
	wide, high := float32(math.Exp(float64(p.Widen))), float32(math.Exp(float64(p.Heighten)))
	sin, cos := float32(math.Sin(float64(p.Turn))), float32(math.Cos(float64(p.Turn)))
	return func(q Point) Point {
		y := (q.Y - pivot.Y) * high
		x := (q.X-pivot.X)*wide - p.Slant*y
		return Point{pivot.X + x*cos - y*sin, pivot.Y + x*sin + y*cos}
	}
}

// Bend returns a smooth random mapping of the points in box: the nodes of a
// square lattice with the given spacing each move by up to reach along both axes.
func Bend(rng *rand.Rand, box Box, spacing, reach float32) func(Point) Point {
	origin := box.Min.Sub(Point{rng.Float32(), rng.Float32()}.Times(spacing))
	columns, rows := int(box.Size().X/spacing)+4, int(box.Size().Y/spacing)+4
	pushes := make([]Point, columns*rows)
	for i := range pushes {
		pushes[i] = Point{2*rng.Float32() - 1, 2*rng.Float32() - 1}.Times(reach)
	}
	return func(p Point) Point {
		at := p.Sub(origin).Times(1 / spacing)
		column, row := int(at.X), int(at.Y)
		across, down := at.X-float32(column), at.Y-float32(row)
		nodes := pushes[row*columns+column:]
		return p.Add(ease(ease(nodes[0], nodes[1], across), ease(nodes[columns], nodes[columns+1], across), down))
	}
}

// ease goes from a to b with no slope at either end, so cells meet smoothly.
func ease(a, b Point, t float32) Point { return a.Add(b.Sub(a).Times(t * t * (3 - 2*t))) }

// Smooth moves each inner point towards its neighbours, once for each pass.
// Many passes round the corners off, as a fast hand does.
func (p Path) Smooth(passes int) {
	for range passes {
		before := p[0]
		for i := 1; i < len(p)-1; i++ {
			before, p[i] = p[i], before.Add(p[i+1]).Times(0.25).Add(p[i].Times(0.5))
		}
	}
}
