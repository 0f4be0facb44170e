package word

import (
	"slices"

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
// or light on dark, and thins it. It leaves out specks and loose rulings.
func CentreLines(picture *raster.Gray) (stroke.Ink, error) {
	grey := darkOnLight(picture.Fit(searchedSide))
	grey = grey.Divide(grey.PaperLight(max(4, min(grey.W, grey.H)/8)))
	levels := grey.Histogram()
	split := int(levels.Otsu())
	inked, ink := levels.Mean(0, split)
	_, paper := levels.Mean(split+1, raster.Paper)
	if inked == 0 || paper-ink < leastContrast {
		return nil, stage.ErrNoWriting
	}
	// Otsu's level breaks faint strokes and loses faint dots, so go lighter.
	level := uint8(float64(split) + 0.3*(paper-float64(split)))

	marks := writing(grey.Threshold(level))
	if len(marks) == 0 {
		return nil, stage.ErrNoWriting
	}
	return slices.Concat(stroke.Trace(redraw(marks, grey.W, grey.H))...), nil
}

// darkOnLight inverts a picture whose paper, the larger part, is the darker.
func darkOnLight(picture *raster.Gray) *raster.Gray {
	levels := picture.Histogram()
	// Dividing by the light first keeps a shadow from counting as ink.
	even := picture.Divide(picture.PaperLight(max(4, min(picture.W, picture.H)/8))).Histogram()
	mostlyDark := func(h *raster.Histogram) bool {
		dark, _ := h.Mean(0, int(h.Otsu()))
		all, _ := h.Mean(0, raster.Paper)
		return 2*dark > all
	}
	if mostlyDark(levels) && mostlyDark(even) {
		return picture.Invert()
	}
	return picture
}

// writing returns the components of a binary picture that can be part of a word.
func writing(binary *raster.Gray) []raster.Component {
	marks := binary.Components()
	var area, runs int
	for _, mark := range marks {
		area, runs = area+mark.Area, runs+len(mark.Runs)
	}
	meanRun := float64(area) / float64(runs) // about twice the pen's width
	return slices.DeleteFunc(marks, func(mark raster.Component) bool {
		size := mark.Bounds.Size()
		speck := float64(mark.Area) < min(meanRun*meanRun/40, float64(area)/400)
		ruling := size.X > 14*size.Y && 4*size.X > binary.W
		return speck || ruling
	})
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
