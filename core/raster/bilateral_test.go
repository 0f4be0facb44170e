package raster

import (
	"slices"
	"testing"
)

func TestBilateralSmoothsGrainAndKeepsEdges(t *testing.T) {
	// With a flat spatial weight, a neighbour 20 levels away counts exp(-1/2):
	// (0 + 0.607·20) / 1.607 = 7.55. One 180 levels away counts nothing.
	g := &Gray{4, 1, []uint8{0, 20, 200, 220}}
	for _, got := range []*Gray{g.Bilateral(1, 1e6, 20), g.Transpose().Bilateral(1, 1e6, 20)} {
		if want := []uint8{8, 12, 208, 212}; !slices.Equal(got.Pix, want) {
			t.Errorf("got %v, want %v", got.Pix, want)
		}
	}
}
