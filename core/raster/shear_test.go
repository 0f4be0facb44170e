package raster

import "testing"

func TestShearMovesEachRowByItsDistanceFromTheMiddle(t *testing.T) {
	eachImage(func(g *Gray) {
		for _, slope := range []float64{0, 0.13, -0.5, 1} {
			got := g.Shear(slope)
			assertPixels(t, "Shear", got, 1.5, func(x, y int) float64 {
				return float64(g.Sample(float64(x-(got.W-g.W)/2)-slope*(float64(y)-float64(g.H-1)/2), float64(y)))
			})
		}
	})
}
