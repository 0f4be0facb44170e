package prepare

import (
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

func shade(g *raster.Gray, r image.Rectangle, level uint8) {
	overlay(g, &raster.Gray{W: r.Dx(), H: r.Dy(), Pix: slices.Repeat([]uint8{level}, r.Dx()*r.Dy())}, r.Min)
}

// strokes has a tall stroke, and a flat one that is longer than the runs of a grid.
func strokes() *raster.Gray {
	g := raster.NewPaper(400, 300)
	shade(g, image.Rect(120, 40, 124, 150), 20)
	shade(g, image.Rect(210, 215, 290, 219), 20)
	return g
}

func TestGridOfAnyShadeAndSlightTiltIsRemoved(t *testing.T) {
	for _, level := range []uint8{20, 76, 150, 210} {
		g := strokes()
		for line := 0; line < 400; line += 50 {
			for i := range 400 {
				shade(g, image.Rect(i, line+i/60, i+1, line+i/60+2), level)
				shade(g, image.Rect(line+6-i/60, i, line+8-i/60, i+1), level)
			}
		}
		got, _ := (&removeGrid{Run: 30, Span: 0.6, faintest: faintestRule}).Apply(stage.Image{Gray: g})
		lost, left := 0, 0
		for i, want := range strokes().Pix {
			if want != raster.Paper && got.Pix[i] != want {
				lost++
			} else if got.Pix[i] != want {
				left++
			}
		}
		if lost > 0 || left > 100 {
			t.Errorf("grid of level %d: %d pixels of ink are lost, and %d of the grid's 11,000 are left", level, lost, left)
		}
	}
	if got, _ := (&removeGrid{Run: 30, Span: 0.6, faintest: faintestRule}).Apply(stage.Image{Gray: strokes()}); !slices.Equal(got.Pix, strokes().Pix) {
		t.Error("a page without a grid is changed")
	}
}

func TestOnlySpecksAreRemoved(t *testing.T) {
	want := strokes()
	shade(want, image.Rect(10, 10, 15, 12), 0)
	g := want.Clone()
	shade(g, image.Rect(30, 30, 33, 33), 0)
	if got, _ := (&removeSpecks{Area: 10}).Apply(stage.Image{Gray: g}); !slices.Equal(got.Pix, want.Pix) {
		t.Error("ten pixels must stay and nine must go")
	}
}

func TestTextureLeavesNoSpace(t *testing.T) {
	// Solid pieces of one height, a row's pitch apart, tile the whole texture.
	g := raster.NewPaper(300, 200)
	shade(g, image.Rect(10, 10, 47, 30), 0)
	shade(g, image.Rect(200, 150, 211, 170), 0)
	for _, lineHeight := range []int{0, 40} {
		got, err := (&texture{Width: 128, Height: 96, Pitch: 1, LineHeight: lineHeight}).Apply(stage.Image{Gray: g})
		if err != nil || !slices.Equal(got.Pix, make([]uint8, 128*96)) {
			t.Errorf("line height %d leaves paper: %v", lineHeight, err)
		}
	}
	half, _ := (&texture{Width: 128, Height: 80, Pitch: 2}).Apply(stage.Image{Gray: g})
	if ink, _ := half.Histogram().Mean(0, 0); ink != 128*40 {
		t.Errorf("at twice the pitch %d pixels are ink, want half", ink)
	}
	if _, err := (&texture{}).Apply(stage.Image{Gray: raster.NewPaper(9, 9)}); !errors.Is(err, stage.ErrNoWriting) {
		t.Errorf("a blank page gives %v", err)
	}
}

func TestBlocksAreWholeAndKnowTheirPlace(t *testing.T) {
	got, err := (&blocks{Size: 128}).Apply(stage.Image{Gray: strokes()})
	if err != nil || len(got) != 6 || got[4].Frame.Origin != (stage.Point{X: 128, Y: 128}) || got[4].At(90, 88) != 20 {
		t.Errorf("%d blocks, %v", len(got), err)
	}
	if _, err := (&blocks{Size: 301}).Apply(stage.Image{Gray: strokes()}); err == nil {
		t.Error("an image lower than a block is accepted")
	}
}
