package synth

import (
	"math/rand/v2"
	"slices"

	"github.com/ductus-project/ductus/core/stroke"
)

// mark returns a letter's dots and signs as the hand puts them: a little off
// their place, and with two dots run into a dash or three into a caret.
func (h *Hand) mark(l *letter, rng *rand.Rand) stroke.Ink {
	marks := slices.Concat(l.marks...)
	if len(marks) == 0 {
		return nil
	}
	centre := marks.Bounds().Centre()
	drift := stroke.Point{X: h.dotDrift.X + 0.06*normal(rng), Y: 0.03 * normal(rng)}
	if count := l.dots(); count != 0 {
		marks = h.dots(max(count, -count), rng)
		marks.Move(centre)
		if count > 0 {
			drift.Y -= h.dotDrift.Y
		} else {
			drift.Y += h.dotDrift.Y
		}
	}
	marks.Map(stroke.Pose{Widen: 0.15, Heighten: 0.15, Turn: 0.15}.Vary(rng).About(centre))
	marks.Move(drift)
	return marks
}

// dots returns a group of one to three dots around the origin.
func (h *Hand) dots(count int, rng *rand.Rand) stroke.Ink {
	const step = 0.06
	right, left, top := stroke.Point{X: h.dotGap / 2}, stroke.Point{X: -h.dotGap / 2}, stroke.Point{Y: -0.8 * h.dotGap}
	dot := func(at stroke.Point) stroke.Path {
		tick := stroke.Point{X: normal(rng), Y: normal(rng)}.Times(h.dotLength / 3)
		return stroke.Path{at.Sub(tick), at.Add(tick)}
	}
	merged := rng.Float32() < h.merging
	switch {
	case count == 1:
		return stroke.Ink{dot(stroke.Point{})}
	case count == 2 && merged:
		return stroke.Ink{stroke.Line(right.Times(1.3), left.Times(1.3), step)}
	case count == 2:
		return stroke.Ink{dot(right), dot(left)}
	case !merged:
		return stroke.Ink{dot(right), dot(left), dot(top)}
	case rng.IntN(5) == 0:
		return stroke.Ink{stroke.Line(right, left, step), dot(top)}
	default:
		return stroke.Ink{append(stroke.Line(right.Times(1.3), top, step), stroke.Line(top, left.Times(1.3), step)[1:]...)}
	}
}
