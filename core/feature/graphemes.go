package feature

import (
	"image"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// Graphemes cuts the ink of a binary image into pieces about the size of a letter (Bulacu and
// Schomaker, 2007). A component is cut at each low point of its upper contour where the
// ink below is at most two strokes thick. Pieces under two strokes across, such as dots, are left out.
func Graphemes(g *raster.Gray) []raster.Component {
	runs := g.Runs()
	if len(runs) == 0 {
		return nil
	}
	stroke, cut := strokeWidth(runs), g.Clone()
	for _, c := range raster.Connect(runs) {
		top := upperContour(c)
		for _, x := range valleys(top, max(2, stroke/2)) {
			x, y, depth := c.Bounds.Min.X+x, top[x], 0
			for g.At(x, y+depth) < 128 {
				depth++
			}
			for i := 0; i < depth && depth <= 2*stroke; i++ {
				cut.Row(y + i)[x] = raster.Paper
			}
		}
	}
	return slices.DeleteFunc(cut.Components(), func(c raster.Component) bool {
		return max(c.Bounds.Dx(), c.Bounds.Dy()) < 2*stroke
	})
}

// strokeWidth is the median length of the runs, most of which cross a stroke.
func strokeWidth(runs []raster.Run) int {
	lengths := make([]int32, len(runs))
	for i, r := range runs {
		lengths[i] = r.Right - r.Left
	}
	slices.Sort(lengths)
	return int(lengths[len(lengths)/2])
}

// upperContour gives the row of the highest ink in each column of the component.
func upperContour(c raster.Component) []int {
	top := make([]int, c.Bounds.Dx())
	for _, r := range slices.Backward(c.Runs) {
		for x := r.Left; x < r.Right; x++ {
			top[int(x)-c.Bounds.Min.X] = int(r.Y)
		}
	}
	return top
}

// valleys returns the middle of each low stretch of a contour from which it rises by
// at least rise on both sides, which the roughness of a stroke's edge does not do.
func valleys(top []int, rise int) []int {
	var found []int
	peak, first, last, falling := top[0], 0, 0, false
	for x, y := range top {
		switch {
		case !falling && y < peak+rise:
			peak = min(peak, y)
		case !falling || y > top[first]:
			first, last, falling = x, x, true
		case y == top[first]:
			last = x
		case y <= top[first]-rise:
			found, peak, falling = append(found, (first+last)/2), y, false
		}
	}
	return found
}

type graphemes struct {
	Size int `param:"size" range:"4,64"`
}

// GraphemesStage describes each grapheme by its picture, fitted into a square and scaled to
// unit length, so that neither its size nor the amount of its ink counts.
func GraphemesStage() stage.Definition {
	return stage.Define("graphemes", "Cuts the ink at the low points of its upper contour, and gives each piece's picture.",
		&graphemes{Size: 12})
}

func (s *graphemes) Apply(page stage.Image) (stage.Descriptors, error) {
	pieces := Graphemes(page.Gray)
	if len(pieces) == 0 {
		return stage.Descriptors{}, stage.ErrNoWriting
	}
	set := stage.Descriptors{Matrix: kernel.NewMatrix(len(pieces), s.Size*s.Size), At: make([]stage.Point, len(pieces))}
	for i, piece := range pieces {
		s.draw(set.Row(i), piece)
		middle := piece.Bounds.Min.Add(piece.Bounds.Max)
		set.At[i] = page.Frame.ToPage(stage.Point{X: float32(middle.X) / 2, Y: float32(middle.Y) / 2})
	}
	return set, nil
}

// draw shares each pixel of the piece among the four cells of the picture around it.
func (s *graphemes) draw(picture []float32, piece raster.Component) {
	size := piece.Bounds.Size()
	side := max(size.X, size.Y)
	corner := piece.Bounds.Min.Sub(image.Pt(side-size.X, side-size.Y).Div(2))
	scale := float32(s.Size-1) / float32(side)
	for _, r := range piece.Runs {
		y := (float32(int(r.Y)-corner.Y) + 0.5) * scale
		down := y - float32(int(y))
		upper, lower := picture[int(y)*s.Size:], picture[(int(y)+1)*s.Size:]
		for column := int(r.Left); column < int(r.Right); column++ {
			x := (float32(column-corner.X) + 0.5) * scale
			cell := int(x)
			right := x - float32(cell)
			upper[cell] += (1 - down) * (1 - right)
			upper[cell+1] += (1 - down) * right
			lower[cell] += down * (1 - right)
			lower[cell+1] += down * right
		}
	}
	kernel.Normalise(picture)
}
