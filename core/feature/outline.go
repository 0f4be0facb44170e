package feature

import (
	"image"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// The things that outlineStatistics counts in each zone, after the eight directions.
const (
	zoneInk = 8 + iota
	zoneLoop
	zoneDot
	zoneValues
)

type outlineStatistics struct {
	Across int `param:"across" range:"1,32"`
	Down   int `param:"down" range:"1,32"`
}

// OutlineStatisticsStage gives statistical and contour features of a binary word of fixed size.
// For each zone of a grid, row by row, they are the roots of its contour's length in 8
// directions, of its ink, and of its loops and dots. For each strip of columns there
// follow the paper above the ink, the paper below it, and the strokes crossed.
func OutlineStatisticsStage() stage.Definition {
	return stage.Define("outline-statistics", "Counts contour directions, ink, loops and dots by zone, with the word's profiles.",
		&outlineStatistics{Across: 10, Down: 4})
}

func (s *outlineStatistics) Apply(m stage.Image) (stage.Vector, error) {
	zones := make(stage.Vector, s.Across*s.Down*zoneValues)
	// Each count is shared among the four nearest zones, so that a small shift makes a small change.
	count := func(p image.Point, what int, amount float64) {
		x := min(max((float64(p.X)+0.5)*float64(s.Across)/float64(m.W)-0.5, 0), float64(s.Across-1))
		y := min(max((float64(p.Y)+0.5)*float64(s.Down)/float64(m.H)-0.5, 0), float64(s.Down-1))
		for _, zone := range [...]image.Point{{int(x), int(y)}, {int(x) + 1, int(y)}, {int(x), int(y) + 1}, {int(x) + 1, int(y) + 1}} {
			if share := (1 - math.Abs(x-float64(zone.X))) * (1 - math.Abs(y-float64(zone.Y))); share > 0 {
				zones[(zone.Y*s.Across+zone.X)*zoneValues+what] += float32(amount * share)
			}
		}
	}
	for _, run := range m.Runs() {
		for x := run.Left; x < run.Right; x++ {
			count(image.Pt(int(x), int(run.Y)), zoneInk, 0.125)
		}
	}
	for _, contour := range m.Contours() {
		countContour(contour, m.H, count)
	}
	kernel.SignedRoot(zones)
	return slices.Concat(zones, profiles(m.Gray, 2*s.Across)), nil
}

func countContour(contour []image.Point, height int, count func(p image.Point, what int, amount float64)) {
	const reach = 3 // points that a direction spans, which smooths the pixels' steps
	var centre image.Point
	twiceArea := 0
	for i, p := range contour {
		next, ahead := contour[(i+1)%len(contour)], contour[(i+reach)%len(contour)].Sub(p)
		centre, twiceArea = centre.Add(p), twiceArea+p.X*next.Y-next.X*p.Y
		eighth, beyond := math.Modf(math.Atan2(float64(ahead.Y), float64(ahead.X))/(math.Pi/4) + 8)
		count(p, int(eighth)%8, 1-beyond)
		count(p, int(eighth+1)%8, beyond)
	}
	// With the ink on its right, a contour runs clockwise round ink and the other way round a hole.
	const worth = 8 // in pixels of contour
	if centre = centre.Div(len(contour)); twiceArea < 0 {
		count(centre, zoneLoop, worth)
	} else if len(contour) < height {
		count(centre, zoneDot, worth)
	}
}

// profiles gives three means for each strip of columns: the shares of the height that
// lie above and below the ink, and the strokes that a column crosses.
func profiles(g *raster.Gray, strips int) []float32 {
	runs, values := g.Transpose().Runs(), make([]float32, 3*strips)
	for x := range g.W {
		above, below, strokes := int32(g.H), int32(g.H), 0
		for ; len(runs) > 0 && int(runs[0].Y) == x; runs = runs[1:] {
			above, below, strokes = min(above, runs[0].Left), int32(g.H)-runs[0].Right, strokes+1
		}
		column := []float32{float32(above) / float32(g.H), float32(below) / float32(g.H), float32(strokes)}
		kernel.AddScaled(values[x*strips/g.W*3:][:3], column, float32(strips)/float32(g.W))
	}
	return values
}
