package feature

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
)

// naiveGrid takes each cell as a Gaussian mean, in floats, of the gradient's parts along eight directions.
func naiveGrid(g *raster.Gray, p image.Point, step int) []float32 {
	grid, sigma := make([]float32, 128), 0.433*float64(step)
	for cell := range 16 {
		cx, cy := p.X+cell%4*step-3*step/2, p.Y+cell/4*step-3*step/2
		for y := cy - 2*step; y <= cy+2*step; y++ {
			for x := cx - 2*step; x <= cx+2*step; x++ {
				dx, dy := float64(g.At(x+1, y))-float64(g.At(x-1, y)), float64(g.At(x, y+1))-float64(g.At(x, y-1))
				size := math.Hypot(dx, dy) * math.Exp(-float64((x-cx)*(x-cx)+(y-cy)*(y-cy))/(2*sigma*sigma))
				for k := range 8 {
					off := math.Abs(math.Remainder(math.Atan2(dy, dx)-float64(k)*math.Pi/4, 2*math.Pi))
					grid[cell/4*32+k*4+cell%4] += float32(size * math.Sin(max(math.Pi/4-off, 0)))
				}
			}
		}
	}
	kernel.SignedRoot(grid)
	kernel.Normalise(grid)
	return grid
}

func TestGradientGridsMatchTheirDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	blots := raster.NewGray(25, 100)
	for i := range blots.Pix {
		blots.Pix[i] = uint8(rng.IntN(2) * raster.Paper)
	}
	g := blots.Scale(2).Threshold(127).Blur(0.6)
	for _, step := range []int{2, 3, 4, 6} {
		field, got := newGradientField(g, step), make([]float32, 128)
		// The points take in the corners, a row twice, and a gap that the field skips.
		for _, p := range []image.Point{{0, 0}, {30, 1}, {7, 1}, {20, 14}, {49, 120}, {25, 123}, {49, 199}} {
			field.read(got, p)
			if cosine := kernel.Dot(got, naiveGrid(g, p, step)); !(cosine > 0.99) {
				t.Errorf("step %d at %v: the cosine with the definition is %g", step, p, cosine)
			}
		}
	}
}
