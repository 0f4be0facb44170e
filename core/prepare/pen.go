package prepare

import (
	"math"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// StrokeWidth returns the mean width of the ink whose runs are given row by row:
// twice its area over its perimeter.
func StrokeWidth(runs []raster.Run) float64 {
	runs = raster.MiddleRuns(runs)
	var area, covered int // covered: pixels with ink above them
	above := 0
	for _, r := range runs {
		area += int(r.Right - r.Left)
		for runs[above].Y < r.Y-1 || runs[above].Y == r.Y-1 && runs[above].Right <= r.Left {
			above++
		}
		for j := above; runs[j].Y == r.Y-1 && runs[j].Left < r.Right; j++ {
			covered += int(min(runs[j].Right, r.Right) - max(runs[j].Left, r.Left))
		}
	}
	// The sides of pixels overstate a curve's length by 4/π on average.
	perimeter := 2 * float64(len(runs)+area-covered) * math.Pi / 4
	return 2 * float64(area) / max(perimeter, 1)
}

// narrowPen leaves ordinary pens alone: how a stroke swells and tapers is part of a hand.
type narrowPen struct {
	Width float64 `param:"width" range:"1,64"`
}

// NarrowPenStage wears down the strokes of a broad pen.
func NarrowPenStage() stage.Definition {
	return stage.Define("narrow-pen", "Thins a binary page's strokes to width pixels on average, if they are broader.", &narrowPen{Width: 5.8})
}

func (s *narrowPen) Apply(page stage.Image) (stage.Image, error) {
	const least, most = 0.15, 3 // pixels a side
	if excess := (StrokeWidth(page.InkRuns()) - s.Width) / 2; excess > least {
		page = page.With(page.Grow(-min(excess, most)))
	}
	return page, nil
}
