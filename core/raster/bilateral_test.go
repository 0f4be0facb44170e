package raster

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestBilateralMatchesItsDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := NewGray(rapid.IntRange(1, 70).Draw(t, "w"), rapid.IntRange(1, 7).Draw(t, "h"))
		g.Pix = rapid.SliceOfN(rapid.Byte(), len(g.Pix), len(g.Pix)).Draw(t, "pixels")
		const radius, space, level = 2, 3.0, 10.0
		for i, got := range g.Bilateral(radius, space, level).Pix {
			var sum, total float64
			for j := range 25 {
				if dx, dy := j%5-2, j/5-2; dx*dx+dy*dy <= radius*radius {
					v := float64(g.At(min(max(i%g.W+dx, 0), g.W-1), min(max(i/g.W+dy, 0), g.H-1)))
					weight := math.Exp(-float64(dx*dx+dy*dy)/(2*space*space) - math.Pow(v-float64(g.Pix[i]), 2)/(2*level*level))
					sum, total = sum+weight*v, total+weight
				}
			}
			// Half a level is rounding, and the rest the kernel's approximate exponential.
			if math.Abs(float64(got)-sum/total) > 3 {
				t.Fatalf("pixel %d is %d, want %.1f", i, got, sum/total)
			}
		}
	})
}
