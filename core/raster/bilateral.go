package raster

import "math"

// Bilateral smooths g and keeps its edges (Tomasi and Manduchi, 1998). Each pixel
// becomes the mean of the square of that radius around it, weighted by Gaussians
// of the distance in pixels and of the difference in grey levels.
func (g *Gray) Bilateral(radius int, spaceSigma, levelSigma float64) *Gray {
	var likeness [511]float32 // by difference, plus 255
	for i := range likeness {
		likeness[i] = float32(math.Exp(-float64((i-255)*(i-255)) / (2 * levelSigma * levelSigma)))
	}
	out := NewGray(g.W, g.H)
	sums, weights := make([]float32, g.W), make([]float32, g.W)
	for y := range g.H {
		clear(sums)
		clear(weights)
		centres := g.Row(y)
		for v := max(0, y-radius); v <= min(g.H-1, y+radius); v++ {
			for dx := -radius; dx <= radius; dx++ {
				near := float32(math.Exp(-float64(dx*dx+(v-y)*(v-y)) / (2 * spaceSigma * spaceSigma)))
				row := g.Row(v)
				for x := max(0, -dx); x < min(g.W, g.W-dx); x++ {
					weight := near * likeness[255+int(row[x+dx])-int(centres[x])]
					sums[x], weights[x] = sums[x]+weight*float32(row[x+dx]), weights[x]+weight
				}
			}
		}
		for x := range sums {
			out.Row(y)[x] = uint8(sums[x]/weights[x] + 0.5)
		}
	}
	return out
}
