// Package augment alters pages as cameras and pens do, for training and for
// benchmarks. It imports stage and what is below it.
package augment

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/raster"
)

func between(rng *rand.Rand, lo, hi float64) float64 { return lo + (hi-lo)*rng.Float64() }

// Photograph returns the page as a phone would take it: scaled by 0.6 to 1.5,
// turned by up to 3°, grey ink on unevenly lit paper, blurred (σ 0.5 to 1.2),
// noisy (σ 2 to 6 levels) and saved as JPEG of quality 60 to 90.
func Photograph(page *raster.Gray, rng *rand.Rand) *raster.Gray {
	g := page.Rotate(between(rng, -3, 3) * math.Pi / 180).Scale(between(rng, 0.6, 1.5)).Blur(between(rng, 0.5, 1.2))
	lamps := raster.NewGray(4, 3)
	for i := range lamps.Pix {
		lamps.Pix[i] = uint8(between(rng, 140, 240))
	}
	light, ink, noise := lamps.Resize(g.W, g.H), between(rng, 0.1, 0.35), between(rng, 2, 6)
	for i, v := range g.Pix {
		level := float64(light.Pix[i])*(ink+(1-ink)*float64(v)/raster.Paper) + noise*rng.NormFloat64()
		g.Pix[i] = uint8(min(max(level, 0), raster.Paper))
	}
	// A grey image written to memory and read back cannot fail, short of JPEG's 65,535 pixels a side.
	var file bytes.Buffer
	if jpeg.Encode(&file, g.Image(), &jpeg.Options{Quality: 60 + rng.IntN(31)}) != nil {
		return g
	}
	decoded, _ := jpeg.Decode(&file)
	grey := decoded.(*image.Gray)
	for y := range g.H {
		copy(g.Row(y), grey.Pix[y*grey.Stride:])
	}
	return g
}
