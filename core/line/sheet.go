package line

import (
	"math"

	"github.com/ductus-project/ductus/core/prepare"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// Limits on the size that a page is worked at, in pixels.
const (
	narrowestSheet, widestSheet = 400, 900
	largestSheet                = 2e6
	longestSheet                = 8000
)

// firstScale returns the factor that gives a page at most about area pixels. A strip of
// a page counts as that page's width, and a scroll as several pages.
func firstScale(page *raster.Gray, area int) float64 {
	width := math.Sqrt(float64(area) * float64(page.W) / float64(page.H))
	return affordable(page, min(1, min(max(width, narrowestSheet), widestSheet)/float64(page.W)))
}

// affordable lowers a scale to what is worth working at.
func affordable(page *raster.Gray, scale float64) float64 {
	return min(scale, 2, math.Sqrt(largestSheet/float64(page.W*page.H)), longestSheet/float64(max(page.W, page.H)))
}

// sheet is a page at its working size, with white paper.
type sheet struct {
	*raster.Gray
	gain float32 // makes the darkness of this page's ink about 1
	// seemsNegative says that the page may be light on dark, as microfilm is.
	seemsNegative bool
	// toPage maps a point of the sheet to the page.
	toPage func(stage.Point) stage.Point
}

func newSheet(page stage.Image, scale float64) sheet {
	small := page.Scale(scale)
	// Closing the light, not only growing it, leaves no dark rim where the leaf meets a dark table.
	const cell, reach = 4, 3
	cells := small.Resize((small.W+cell-1)/cell, (small.H+cell-1)/cell)
	light := cells.Lightest(reach).Darkest(reach).Smooth(raster.Box(1))
	s := sheet{Gray: small.Divide(light), seemsNegative: prepare.IsNegative(small, cells)}

	histogram := s.Histogram()
	_, ink := histogram.Mean(0, int(histogram.Otsu()))
	const faintest = 48 // or an empty page's grain would become ink
	s.gain = float32(1 / max(faintest, raster.Paper-ink))

	across, down := float32(page.W)/float32(s.W), float32(page.H)/float32(s.H)
	s.toPage = func(p stage.Point) stage.Point {
		return page.Frame.ToPage(stage.Point{X: p.X * across, Y: p.Y * down})
	}
	return s
}

// darkness returns 0 for paper and about 1 for ink.
func (s sheet) darkness() *raster.Plane {
	var levels [256]float32
	for v := range levels {
		levels[v] = float32(raster.Paper-v) * s.gain
	}
	plane := raster.NewPlane(s.W, s.H)
	dst := plane.Pix[:len(s.Pix)]
	for i, v := range s.Pix {
		dst[i] = levels[v]
	}
	return plane
}
