package feature

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// HOG gives a histogram of oriented gradients (Dalal and Triggs, 2005) for each cell of a
// grid, row by row. Each pixel adds its gradient's length to the bin of its direction,
// modulo half a turn. The cells are not normalised.
func HOG(g *raster.Gray, across, down, bins int) stage.Vector {
	dark, histograms := g.Darkness(), make(stage.Vector, across*down*bins)
	dx, dy, length, turns := make([]float32, g.W), make([]float32, g.W), make([]float32, g.W), make([]float32, g.W)
	for y := range g.H {
		clear(dy)
		if y > 0 && y+1 < g.H {
			copy(dy, dark.Row(y+1))
			kernel.AddScaled(dy, dark.Row(y-1), -1)
		}
		if g.W > 2 {
			copy(dx[1:g.W-1], dark.Row(y)[2:])
			kernel.AddScaled(dx[1:g.W-1], dark.Row(y)[:g.W-2], -1)
		}
		kernel.Hypot(length, dx, dy)
		kernel.Angle(turns, dx, dy)
		cells := histograms[y*down/g.H*across*bins:]
		for x, l := range length {
			// Angles are a little off, and those of straight strokes lie just on a bin's edge.
			const nudge = 1e-4
			if l > 0 {
				cells[x*across/g.W*bins+int((turns[x]+nudge)*float32(2*bins))%bins] += l
			}
		}
	}
	return histograms
}

type hog struct {
	Across int `param:"across" range:"1,64"`
	Down   int `param:"down" range:"1,64"`
	Bins   int `param:"bins" range:"2,36"`
}

// HOGStage describes an image by the directions of its gradients, as mean lengths.
func HOGStage() stage.Definition {
	return stage.Define("hog", "Sums the gradients of each cell of a grid by their direction.", &hog{Across: 3, Down: 3, Bins: 9})
}

func (s *hog) Apply(m stage.Image) (stage.Vector, error) {
	histograms := HOG(m.Gray, s.Across, s.Down, s.Bins)
	kernel.Scale(histograms, float32(s.Across*s.Down)/float32(max(1, len(m.Pix))))
	return histograms, nil
}
