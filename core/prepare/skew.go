package prepare

import (
	"math"

	"github.com/ductus-project/ductus/core/raster"
)

// Skew returns the clockwise slope of the lines of writing, in radians, up to 30°
// either way: the one along which the runs of ink gather into the sharpest bands.
// Bands are counted in steps of height pixels. It is 0 unless that slope is
// clearly better than level, as it is not for a single word.
func Skew(runs []raster.Run, height float64) float64 {
	const samples, widest, clearly, towering = 2000, 30, 1.3, 5
	box := raster.RunBounds(runs)
	reach := float64(box.Max.X)/height + 1
	bands := make([]float32, int(float64(box.Max.Y)/height+2*reach)+2)
	sharpness := func(radians float64) (sum float32) {
		sin, cos := math.Sincos(radians)
		clear(bands)
		for i := 0; i < len(runs); i += len(runs)/samples | 1 {
			r := runs[i]
			at := (float64(r.Y)*cos-float64(r.Left)*sin)/height + reach
			band, share := int(at), float32(at-math.Floor(at))
			bands[band], bands[band+1] = bands[band]+1-share, bands[band+1]+share
		}
		for i := 2; i < len(bands); i++ {
			sum += (bands[i] - bands[i-2]) * (bands[i] - bands[i-2])
		}
		return sum
	}
	skew, best := 0.0, clearly*sharpness(0)
	// Most pages are level, so search outwards, and stop once a high peak lies well behind.
	for degrees, latest := 1.0, best; degrees <= widest && best < towering*latest; degrees++ {
		latest = 0
		for _, radians := range [...]float64{degrees * math.Pi / 180, -degrees * math.Pi / 180} {
			s := sharpness(radians)
			if latest = max(latest, s); s > best {
				skew, best = radians, s
			}
		}
	}
	return skew
}
