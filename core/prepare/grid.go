package prepare

import (
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// removeGrid erases the printed lines of squared or ruled paper from a grey page whose
// light is even. It knows them by their shape, and so works for lines of any colour:
// they are made of long straight runs, which join up across much of the page.
type removeGrid struct {
	Run  int     `param:"run" range:"8,1000"` // the shortest run of a line; 30 allows 2° of tilt at a thickness of 1
	Span float64 `param:"span" range:"0.1,1"` // the least share of the page that a line crosses

	faintest uint8 // lighter than this is paper
}

// RemoveGridStage erases printed lines and keeps the strokes that cross them.
func RemoveGridStage() stage.Definition {
	return stage.Define("remove-grid", "Erases the printed lines of squared or ruled paper.", &removeGrid{Run: 30, Span: 0.6, faintest: faintestRule})
}

func (s *removeGrid) Apply(page stage.Image) (stage.Image, error) {
	turned := page.Transpose()
	rows, columns := s.findRules(page.Gray), s.findRules(turned)
	if len(rows)+len(columns) == 0 {
		return page, nil
	}
	if len(columns) == 0 {
		return page.With(eraseRules(page.Gray, without(page.Gray, rows), rows)), nil
	}
	writing := without(without(turned, columns).Transpose(), rows)
	clean := eraseRules(turned, writing.Transpose(), columns).Transpose()
	kernel.Lighter(clean.Pix, clean.Pix, eraseRules(page.Gray, writing, rows).Pix)
	return page.With(clean), nil
}

const (
	faintestRule = 235 // lighter than this is paper
	darkerInk    = 35  // by how many levels ink must be darker than a rule to be told from it
	thickestRule = 12
)

// findRules finds the horizontal lines.
func (s *removeGrid) findRules(g *raster.Gray) []raster.Component {
	long := slices.DeleteFunc(g.RunsUpTo(s.faintest), func(r raster.Run) bool { return int(r.Right-r.Left) < s.Run })
	// On a strip as low as one line of writing, a tall letter would span enough of it.
	shortest := max(int(s.Span*float64(g.W)), 6*s.Run)
	return slices.DeleteFunc(raster.Connect(long), func(c raster.Component) bool {
		b := c.Bounds
		cutsCorner := (b.Min.X == 0 || b.Max.X == g.W) && (b.Min.Y == 0 || b.Max.Y == g.H) && b.Dx() >= 10*b.Dy()
		return b.Dx() < shortest && !cutsCorner
	})
}

// without returns a copy of g with paper in place of some components.
func without(g *raster.Gray, components []raster.Component) *raster.Gray {
	rest := g.Clone()
	for _, c := range components {
		rest.Paint(c.Runs, raster.Paper)
	}
	return rest
}

// eraseRules erases horizontal lines, but for where the ink is darker or the writing crosses them.
func eraseRules(g, writing *raster.Gray, rules []raster.Component) *raster.Gray {
	clean, ruled := g.Clone(), raster.NewPaper(g.W, g.H)
	for _, rule := range rules {
		ruled.Paint(rule.Runs, raster.Ink)
	}
	for _, rule := range rules {
		level := coreLevel(g, rule)
		for _, r := range rule.Runs {
			for x, y := int(r.Left), int(r.Y); x < int(r.Right); x++ {
				if int(g.At(x, y)) > level-darkerInk && !crossed(writing, ruled, x, y, level) {
					clean.Row(y)[x] = raster.Paper
				}
			}
		}
	}
	return clean
}

// coreLevel is the grey of the middle of a rule: the median of each column's darkest pixel.
func coreLevel(g *raster.Gray, rule raster.Component) int {
	darkest := slices.Repeat([]uint8{raster.Paper}, rule.Bounds.Dx())
	for _, r := range rule.Runs {
		for i, level := range g.Row(int(r.Y))[r.Left:r.Right] {
			x := int(r.Left) - rule.Bounds.Min.X + i
			darkest[x] = min(darkest[x], level)
		}
	}
	slices.Sort(darkest)
	return int(darkest[len(darkest)/2])
}

// crossed reports whether something about as dark as the rule goes on both above and below it at a pixel.
func crossed(g, ruled *raster.Gray, x, y, level int) bool {
	for _, step := range [...]int{-1, 1} {
		beyond := y
		for ruled.At(x, beyond) == raster.Ink && max(beyond-y, y-beyond) <= thickestRule {
			beyond += step
		}
		darkest := min(g.At(x-1, beyond), g.At(x, beyond), g.At(x+1, beyond))
		if int(darkest) > min(level+darkerInk, faintestRule) {
			return false
		}
	}
	return true
}
