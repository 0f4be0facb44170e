package prepare

import (
	"math"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
)

// hatching has lines of upright strokes, spacing apart and width wide.
func hatching(spacing, width int) *raster.Gray {
	g := raster.NewPaper(900, 500)
	for i := range g.Pix {
		if i%g.W%spacing < width && i/g.W%100 < 40 {
			g.Pix[i] = raster.Ink
		}
	}
	return g
}

func TestStrokeSpacingDoesNotChangeWithThePen(t *testing.T) {
	for _, width := range []int{1, 4, 9} {
		if got, _ := StrokeSpacing(hatching(30, width).Runs()); math.Abs(got-30) > 1e-6 {
			t.Errorf("strokes %d wide are %g apart, want 30", width, got)
		}
	}
}

func TestStrokeWidthOfARing(t *testing.T) {
	g := raster.NewPaper(300, 300)
	for i := range g.Pix {
		if r := math.Hypot(float64(i%g.W-150), float64(i/g.W-150)); r >= 100 && r < 106 {
			g.Pix[i] = raster.Ink
		}
	}
	for grow, want := range map[float64]float64{0: 6, 2: 10, -1: 4} {
		if got := StrokeWidth(g.Grow(grow).Runs()); math.Abs(got-want) > 0.5 {
			t.Errorf("grown by %g, the width is %g, want %g", grow, got, want)
		}
	}
}

func TestSkewFindsTheTurn(t *testing.T) {
	for _, degrees := range []float64{0, 3, -8, 25} {
		if got := Skew(hatching(17, 3).Rotate(degrees*math.Pi/180).Runs(), 12) * 180 / math.Pi; math.Abs(got-degrees) > 1.01 {
			t.Errorf("turned by %g°, found %g°", degrees, got)
		}
	}
}
