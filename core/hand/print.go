package hand

import (
	"cmp"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
)

// repetition returns the share of a binary page's marks that have a twin on it.
// Type repeats each letter to the pixel, and a hand does not. Plain strokes and
// dots are passed over, since those are alike in any writing.
func repetition(ink *raster.Gray) float32 {
	const smallest, fewest, tried, neighbours = 10, 12, 60, 8
	marks := slices.DeleteFunc(ink.Components(), func(c raster.Component) bool {
		return min(c.Bounds.Dx(), c.Bounds.Dy()) < smallest || 5*len(c.Runs) < 6*c.Bounds.Dy()
	})
	if len(marks) < fewest {
		return 0
	}
	slices.SortStableFunc(marks, func(a, b raster.Component) int { return cmp.Compare(a.Area, b.Area) })
	count, twinned := min(tried, len(marks)), 0
	for i := range count {
		at := i * len(marks) / count
		// Twins have much the same area, so look outwards from the mark's own place.
		for step, looked := 1, 0; step < min(2*len(marks), 200) && looked < neighbours; step++ {
			other := at + (step+1)/2*(step%2*2-1)
			if other < 0 || other >= len(marks) || !sameSize(marks[at], marks[other]) {
				continue
			}
			if looked++; overlap(marks[at], marks[other]) > 0.93 {
				twinned++
				break
			}
		}
	}
	return float32(twinned) / float32(count)
}

func sameSize(a, b raster.Component) bool {
	d := a.Bounds.Size().Sub(b.Bounds.Size())
	return max(d.X, -d.X, d.Y, -d.Y) <= 2
}

// overlap is the cosine between two marks, drawn on one small grid.
func overlap(a, b raster.Component) float32 {
	const side = 16
	x, y := a.Gray().Resize(side, side).Darkness().Pix, b.Gray().Resize(side, side).Darkness().Pix
	kernel.Normalise(x)
	kernel.Normalise(y)
	return kernel.Dot(x, y)
}
