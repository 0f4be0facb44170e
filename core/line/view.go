package line

import (
	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// view is what the net sees of a page, one way up and at one scale.
type view struct {
	page     stage.Image
	scale    float64
	sheet    sheet
	darkness *raster.Plane
	cells    nn.Tensor
	tracks   []track

	covered  float32 // the share of the sheet that its lines take
	length   float32 // of all its lines, in their heights
	inverted float32 // their mean logit of being upside down
}

// bestView looks at the page once, and again only where the net doubts that it
// is dark on light, upright and of a good size.
func (s *baselines) bestView(page stage.Image) (view, error) {
	var err error
	look := func(page stage.Image, scale float64) (v view) {
		if err == nil {
			v, err = s.look(page, scale)
		}
		return v
	}
	first := look(page, firstScale(page.Gray, s.Area))
	if first.sheet.seemsNegative {
		// Wormholes in dark paper also make a page seem so.
		if positive := look(page.With(page.Invert()), first.scale); first.covered < 1.5*positive.covered+0.01 {
			first = positive
		}
	}
	best := first
	if first.length < 3 { // the writing may be too large to be seen
		if far := look(first.page, first.scale/3); far.covered > best.covered {
			best = far
		}
	}
	// The page is taken as it lies unless there is enough writing to be sure, and a turn is clearly better.
	const leastLength, margin = 12, 2
	least := margin * best.merit()
	for _, quarters := range first.likelyTurns() {
		turned := first.page.Turned(quarters)
		if v := look(turned, firstScale(turned.Gray, s.Area)); v.length > leastLength && v.merit() > least {
			best, least = v, v.merit()
		}
	}
	if better := affordable(page.Gray, best.scale*best.zoom()); better < best.scale || better > 1.2*best.scale {
		if v := look(best.page, better); len(v.tracks) > 0 {
			best = v
		}
	}
	return best, err
}

func (s *baselines) look(page stage.Image, scale float64) (v view, err error) {
	v = view{page: page, scale: scale, sheet: newSheet(page, scale)}
	v.darkness = v.sheet.darkness()
	if v.cells, err = s.net.Forward(nn.Tensor{H: v.sheet.H, W: v.sheet.W, C: 1, Data: v.darkness.Pix}); err != nil {
		return v, err
	}
	v.tracks = credible(join(ridges(v.cells)))
	var points float32
	for _, t := range v.tracks {
		v.covered += t.evidence * t.height / float32(len(v.sheet.Pix))
		v.length += t.evidence / t.height
		for _, p := range t.curve {
			v.inverted += v.cells.At(int(p.X)/cellWidth&^1, min(max(int(p.Y)/cellHeight, 0), v.cells.H-1)&^1)[invertedChannel]
		}
		points += float32(len(t.curve))
	}
	v.inverted /= max(points, 1)
	return v, nil
}

// merit grows with the writing found, and with the net's trust that it is upright.
func (v view) merit() float32 { return v.covered * sigmoid(-v.inverted-doubt) }

// A page is also tried turned where the logit of its being so is above -doubt.
const doubt = 2

// likelyTurns returns the clockwise quarter turns that are worth a look.
func (v view) likelyTurns() []int {
	var sideways float32
	for y := 0; y < v.cells.H; y += 2 {
		row := v.cells.Row(y)
		for at := sidewaysChannel; at < len(row); at += 2 * channels {
			if row[at] > -doubt {
				sideways += 4 / float32(v.cells.H*v.cells.W)
			}
		}
	}
	// The net can also take the words of a page on its side for many stubs of lines.
	const manyLines, stub = 8, 6 // a stub's length, in its heights
	switch {
	case sideways > v.covered+0.005, len(v.tracks) >= manyLines && v.length < stub*float32(len(v.tracks)):
		return []int{1, 3}
	case v.inverted > -doubt:
		return []int{2}
	}
	return nil
}

// zoom returns the change of scale that would suit the net.
func (v view) zoom() float64 {
	switch height := float64(usualHeight(v.tracks)); {
	case 0 < height && height < lowestLine:
		return 1.5 * lowestLine / height
	case height > tallestLine:
		return tallestLine / 2 / height
	}
	return 1
}
