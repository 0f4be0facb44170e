package prepare

import (
	"image"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// StrokeSpacing measures the size of writing in a way that does not change with
// the pen: the typical distance along rows between the middles of neighbouring
// strokes. It is the geometric mean of those within a factor of three of the
// median, or 0 if there are too few. The runs come row by row.
func StrokeSpacing(runs []raster.Run) float64 {
	const fewest, widest = 12, 4096
	var counts [widest]int // of doubled distances
	total := 0
	for i := 1; i < len(runs); i++ {
		a, b := runs[i-1], runs[i]
		if d := b.Left + b.Right - a.Left - a.Right; a.Y == b.Y && d < widest {
			counts[d]++
			total++
		}
	}
	if total < fewest {
		return 0
	}
	median := 0
	for below := 0; 2*below < total; below += counts[median] {
		median++
	}
	var logs, kept float64
	for d := (median + 2) / 3; d <= min(3*median, widest-1); d++ {
		logs, kept = logs+float64(counts[d])*math.Log(float64(d)/2), kept+float64(counts[d])
	}
	return math.Exp(logs / kept)
}

type scale struct {
	Spacing float64 `param:"spacing" range:"4,128"`
}

// ScaleStage brings writing of any size and resolution to one size.
func ScaleStage() stage.Definition {
	return stage.Define("scale", "Crops to the writing, and resizes it so that its strokes lie spacing pixels apart.", &scale{Spacing: 24})
}

func (s *scale) Apply(page stage.Image) (stage.Image, error) {
	level, err := InkLevel(page.Gray)
	if err != nil {
		return page, err
	}
	return toSpacing(page, page.Threshold(level).Runs(), s.Spacing)
}

// toSpacing crops the page to its runs of ink, and resizes it to the wanted stroke spacing.
func toSpacing(page stage.Image, runs []raster.Run, wanted float64) (stage.Image, error) {
	// Noise can pass for very small writing, and must not blow the page up without limit.
	const largestFactor, largestArea = 6, 16e6
	spacing := StrokeSpacing(runs)
	if spacing == 0 {
		return page, stage.ErrNoWriting
	}
	// Under a broad pen the nearest strokes merge, which makes the rest seem further apart.
	const ordinaryPen, mostMerging = 0.2, 0.2 // shares of the spacing
	spacing -= min(2*max(0, StrokeWidth(runs)-ordinaryPen*spacing), mostMerging*spacing)
	box := raster.RunBounds(runs).Inset(-int(spacing / 2)).Intersect(page.Bounds())
	if area(box) < area(page.Bounds())*7/8 {
		page = page.Cropped(box)
	}
	return page.Scaled(slices.Min([]float64{wanted / spacing, largestFactor, math.Sqrt(largestArea / float64(len(page.Pix)))})), nil
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }
