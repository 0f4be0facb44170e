// Package prepare holds the stages that turn one picture of a page into a better
// one, or into several. It imports stage, nn and what is below them.
package prepare

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// EvenLight returns the page as dark writing on white. It turns a negative
// round, divides by the paper's brightness, and whitens what is far darker than
// paper over a wide area: the table, the binding, the frame of a microfilm.
// A clean black and white page comes back as it is, not as a copy.
func EvenLight(page *raster.Gray) *raster.Gray {
	// A cell must be wide enough that seven of them span any pen stroke.
	cell := max(8, max(page.W, page.H)/400)
	small := page.Resize((page.W+cell-1)/cell, (page.H+cell-1)/cell)
	if IsNegative(page, small) {
		page, small = page.Invert(), small.Invert()
	}
	paper := small.Lightest(3)
	surround := offPaper(paper)
	if surround == nil && page.IsBinary() {
		return page
	}
	even := page.Divide(paper.Smooth(raster.Box(3)))
	if surround != nil {
		kernel.Lighter(even.Pix, even.Pix, surround.Resize(page.W, page.H).Pix)
	}
	return even
}

// IsNegative says whether the thin marks are lighter than their ground. Writing
// is a small share of pixels far to one side of the local mean, so it sets the
// sign of the third moment. The edges of wide areas weigh alike on both sides.
// small is the page shrunk until its strokes are lost.
func IsNegative(page, small *raster.Gray) bool {
	const samples = 40_000
	ground, step := small.Smooth(raster.Box(2)), len(page.Pix)/samples|1
	var lighter, darker int64
	across := small.W << 32 / page.W // in fixed point, to spare each sample a division
	for x, y := 0, 0; y < page.H; x, y = x-page.W, y+1 {
		row, under := page.Row(y), ground.Row(y*small.H/page.H)
		for ; x < len(row); x += step {
			d := int64(row[x]) - int64(under[x*across>>32])
			lighter, darker = lighter+max(d*d*d, 0), darker-min(d*d*d, 0)
		}
	}
	return lighter > darker+darker/2
}

// offPaper returns a mask that is white where even the lightest pixels nearby
// are far darker than the page's paper, or nil if there is no such place.
func offPaper(paper *raster.Gray) *raster.Gray {
	const darkShare = 0.4
	levels, level := paper.Histogram(), 255
	total, _ := levels.Mean(0, 255)
	for lighter := levels[level]; lighter*10 < total; lighter += levels[level] {
		level--
	}
	limit := int(darkShare * float64(level))
	if dark, _ := levels.Mean(0, limit); dark == 0 {
		return nil
	}
	// Taking the lightest drew the dark areas back by three cells; two more cover their blurred edge.
	return paper.Threshold(uint8(limit)).Darkest(5).Invert()
}

type evenLight struct{}

// EvenLightStage applies EvenLight.
func EvenLightStage() stage.Definition {
	return stage.Define("even-light", "Makes the paper white and the writing dark, and removes a dark surround.", &evenLight{})
}

func (*evenLight) Apply(page stage.Image) (stage.Image, error) {
	return page.With(EvenLight(page.Gray)), nil
}
