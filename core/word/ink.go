package word

import (
	"slices"

	"github.com/ductus-project/ductus/core/prepare"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stroke"
)

const (
	searchedSide  = 2400 // the longest side at which writing is looked for
	tracedHeight  = 80   // the greatest height of writing when it is thinned
	leastContrast = 24   // grey levels between the ink and its paper
)

// CentreLines finds the writing in a picture of a word or a line, dark on light
// or light on dark, and thins it. It leaves out specks, rulings and frames.
func CentreLines(picture *raster.Gray) (stroke.Ink, error) {
	grey := darkOnWhite(picture.Fit(searchedSide))
	if grey.H < tracedHeight {
		grey = grey.Scale(min(3, tracedHeight/float64(grey.H)))
	}
	levels := grey.Histogram()
	split := int(levels.Otsu())
	inked, ink := levels.Mean(0, split)
	_, paper := levels.Mean(split+1, raster.Paper)
	if inked == 0 || paper-ink < leastContrast {
		return nil, stage.ErrNoWriting
	}
	// Otsu's level breaks faint strokes and loses faint dots, so go lighter.
	level := uint8(float64(split) + 0.33*(paper-float64(split)))

	marks := writing(sharpened(grey).Threshold(level))
	if len(marks) == 0 {
		return nil, stage.ErrNoWriting
	}
	return slices.Concat(stroke.Trace(redraw(marks, grey.W, grey.H))...), nil
}

// darkOnWhite evens out the light of a picture, inverted if it is a negative.
func darkOnWhite(picture *raster.Gray) *raster.Gray {
	cell, levels := max(4, min(picture.W, picture.H)/8), picture.Histogram()
	dark, _ := levels.Mean(0, int(levels.Otsu()))
	light, _ := levels.Mean(int(levels.Otsu())+1, raster.Paper)
	// Most of a negative is dark, but so may be a picture in shadow.
	if dark > light && prepare.IsNegative(picture, picture.Scale(1/float64(cell))) {
		picture = picture.Invert()
	}
	return picture.Divide(picture.PaperLight(cell))
}

// redraw paints components on paper that just holds them, shrunk to tracedHeight.
func redraw(marks []raster.Component, width, height int) *raster.Gray {
	paper, box := raster.NewPaper(width, height), marks[0].Bounds
	for _, mark := range marks {
		paper.Paint(mark.Runs, 0)
		box = box.Union(mark.Bounds)
	}
	// A pixel stays ink if it holds half of a fine stroke, so none is lost.
	scale := min(1, tracedHeight/float64(box.Dy()))
	return paper.Crop(box).Scale(scale).Threshold(uint8(raster.Paper * (1 - min(0.5, scale*0.7))))
}

// sharpened reopens the loops and gaps that blur has half closed.
func sharpened(g *raster.Gray) *raster.Gray {
	sharp := g.Blur(2.5)
	for i, level := range g.Pix {
		sharp.Pix[i] = uint8(min(raster.Paper, max(0, 2*int(level)-int(sharp.Pix[i]))))
	}
	return sharp
}
