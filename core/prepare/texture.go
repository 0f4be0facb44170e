package prepare

import (
	"cmp"
	"errors"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// texture packs the components of a binary page side by side into rows, with no space
// between words or lines (Said and others, 2000). Writing that does not fill the texture
// is repeated in another order, and what does not fit is left out.
type texture struct {
	Width  int `param:"width" range:"16,4096"`
	Height int `param:"height" range:"16,4096"`
	// LineHeight is what the usual height of a component is scaled to; 0 keeps the writing's size.
	LineHeight int     `param:"line-height" range:"0,256"`
	Pitch      float64 `param:"pitch" range:"0.2,4"` // between rows, in usual heights
}

// TextureStage makes an even texture of a page's writing.
func TextureStage() stage.Definition {
	return stage.Define("texture", "Packs the pieces of ink into an even texture, without spaces.",
		&texture{Width: 1024, Height: 1024, Pitch: 0.8})
}

func (s *texture) Apply(page stage.Image) (stage.Image, error) {
	pieces := page.Components()
	if len(pieces) == 0 {
		return stage.Image{}, stage.ErrNoWriting
	}
	usual := usualHeight(pieces)
	// Bands of the page stand in for its lines, which need not be straight or apart.
	band := func(c raster.Component) int { return centreRow(c) / (2 * usual) }
	slices.SortStableFunc(pieces, func(a, b raster.Component) int {
		return cmp.Or(cmp.Compare(band(a), band(b)), cmp.Compare(a.Bounds.Min.X, b.Bounds.Min.X))
	})
	scale := 1.0
	if s.LineHeight > 0 {
		const mostEnlarged = 4 // a page of specks must not grow without bound
		scale = min(float64(s.LineHeight)/float64(usual), mostEnlarged)
	}
	pitch := max(2, int(s.Pitch*scale*float64(usual)))

	packed, pictures := raster.NewPaper(s.Width, s.Height), make([]*raster.Gray, len(pieces))
	order, x, y := slices.Collect(parallel.Count(len(pieces))), 0, 0
	// Repeated in one order, the writing would line up with itself from row to row.
	for rng := rand.New(rand.NewPCG(1, 1)); y < s.Height+pitch; order = rng.Perm(len(pieces)) {
		for _, i := range order {
			if pictures[i] == nil {
				pictures[i] = pieces[i].Gray().Scale(scale)
			}
			above := int(scale * float64(centreRow(pieces[i])-pieces[i].Bounds.Min.Y))
			overlay(packed, pictures[i], image.Pt(x, y-above))
			for x += pictures[i].W; x > s.Width; { // the rest of the piece begins the next row
				x, y = x-s.Width, y+pitch
				overlay(packed, pictures[i], image.Pt(x-pictures[i].W, y-above))
			}
		}
	}
	return stage.Image{Gray: packed}, nil
}

// usualHeight is the height of the component that holds the middle pixel of ink, by height.
func usualHeight(pieces []raster.Component) int {
	byHeight := slices.SortedFunc(slices.Values(pieces), func(a, b raster.Component) int { return a.Bounds.Dy() - b.Bounds.Dy() })
	ink := 0
	for _, c := range pieces {
		ink += c.Area
	}
	i := 0
	for below := byHeight[0].Area; 2*below < ink; below += byHeight[i].Area {
		i++
	}
	return byHeight[i].Bounds.Dy()
}

// centreRow is the row of a component's centre of mass.
func centreRow(c raster.Component) int {
	moment := 0
	for _, r := range c.Runs {
		moment += int(r.Y) * int(r.Right-r.Left)
	}
	return moment / c.Area
}

// overlay darkens dst by src, whose top left corner it puts at a point.
func overlay(dst, src *raster.Gray, at image.Point) {
	shared := src.Bounds().Add(at).Intersect(dst.Bounds())
	for y := shared.Min.Y; y < shared.Max.Y; y++ {
		row := dst.Row(y)[shared.Min.X:shared.Max.X]
		kernel.Darker(row, row, src.Row(y - at.Y)[shared.Min.X-at.X:])
	}
}

type blocks struct {
	Size int `param:"size" range:"16,4096"`
}

// BlocksStage cuts an image into whole squares, row by row, each a sample of its own.
func BlocksStage() stage.Definition {
	return stage.Define("blocks", "Cuts the image into squares, each a sample of its own.", &blocks{Size: 256})
}

func (s *blocks) Apply(page stage.Image) (stage.Many[stage.Image], error) {
	if s.Size > min(page.W, page.H) {
		return nil, errors.New("the image is smaller than one block")
	}
	var squares stage.Many[stage.Image]
	for y := 0; y+s.Size <= page.H; y += s.Size {
		for x := 0; x+s.Size <= page.W; x += s.Size {
			squares = append(squares, page.Cropped(image.Rect(x, y, x+s.Size, y+s.Size)))
		}
	}
	return squares, nil
}
