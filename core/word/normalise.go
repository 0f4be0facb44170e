package word

import (
	"math"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stroke"
)

// The unit of length here is the spread: the standard deviation of the ink's
// height about the middle of its line. An alif is about three of them.
const (
	reach        = 2.6  // from the middle of the line to the edge of the band
	plainWidth   = 0.55 // the share of its width that empty or flat writing keeps
	uprightWidth = 0.38 // the width that is added for each unit of rise and fall
	longestLine  = 1000 // flatter ink is not magnified further
	widestGap    = 6    // in half spreads; wider gaps close up to it
)

// normalise moves the ink, in place, into a band from y = -1 to 1 that starts
// at x = 0 and runs in reading order, and returns the band's length. It levels
// the line, and gives room to where strokes are crowded at the cost of long
// joins and gaps, so that letters come at much the same pace in every hand.
func normalise(ink stroke.Ink) float32 {
	level(ink)
	pace := paceOf(ink)
	length := pace.at(pace.left + float32(len(pace.values))*pace.step)
	ink.Map(func(p stroke.Point) stroke.Point {
		t := p.Y / reach // far dots are drawn in, not cut off
		return stroke.Point{X: (length - pace.at(p.X)) / reach, Y: t / sqrt(sqrt(1+t*t*t*t))}
	})
	return length / reach
}

// level brings the middle of the line to y = 0, and its spread to 1.
func level(ink stroke.Ink) {
	whole := momentsOf(ink)
	// The slope of a short word is its style; that of a long line is a tilt.
	slope := whole.xy / (whole.xx + 12*whole.yy)
	ink.Map(func(p stroke.Point) stroke.Point {
		p = p.Sub(whole.mean)
		return stroke.Point{X: p.X + slope*p.Y, Y: p.Y - slope*p.X}
	})

	weight := newProfile(ink, 4*spreadOf(ink))
	middle := newProfile(ink, weight.step)
	pieces(ink, func(at, along stroke.Point) {
		weight.add(at.X, mass(along))
		middle.add(at.X, mass(along)*at.Y)
	})
	weight.smooth(2.5)
	middle.smooth(2.5)
	for i, w := range weight.values {
		middle.values[i] /= w + 1e-6
	}
	ink.Map(func(p stroke.Point) stroke.Point { return stroke.Point{X: p.X, Y: p.Y - middle.at(p.X)} })

	scale := 1 / spreadOf(ink)
	ink.Map(func(p stroke.Point) stroke.Point { return p.Times(scale) })
}

// paceOf returns the new distance from the left of each place along levelled ink.
func paceOf(ink stroke.Ink) profile {
	pace := newProfile(ink, 0.5)
	inked := newProfile(ink, pace.step)
	pieces(ink, func(at, along stroke.Point) {
		pace.add(at.X, abs(along.Y))
		inked.add(at.X, 1)
	})
	pace.smooth(2)
	var sum float32
	var gap int
	for i, upright := range pace.values {
		if gap++; inked.values[i] > 0 {
			gap = 0
		}
		if gap <= widestGap {
			sum += plainWidth*pace.step + uprightWidth*upright
		}
		pace.values[i] = sum
	}
	return pace
}

// pieces visits the middle and the extent of each straight piece of the ink.
func pieces(ink stroke.Ink, visit func(at, along stroke.Point)) {
	for _, path := range ink {
		for i := range max(1, len(path)-1) {
			from, to := path[i], path[min(i+1, len(path)-1)]
			visit(from.Add(to).Times(0.5), to.Sub(from))
		}
	}
}

// mass is a piece's length, and a little for a dot.
func mass(along stroke.Point) float32 { return along.Norm() + 1e-3 }

type moments struct {
	mean       stroke.Point
	xx, xy, yy float32
}

func momentsOf(ink stroke.Ink) moments {
	var n, x, y, xx, xy, yy float64
	pieces(ink, func(at, along stroke.Point) {
		w, px, py := float64(mass(along)), float64(at.X), float64(at.Y)
		n, x, y, xx, xy, yy = n+w, x+w*px, y+w*py, xx+w*px*px, xy+w*px*py, yy+w*py*py
	})
	x, y = x/n, y/n
	const least = 1e-3 // a lone dot has no extent to divide by
	return moments{stroke.Point{X: float32(x), Y: float32(y)}, float32(max(xx/n-x*x, least)), float32(xy/n - x*y), float32(max(yy/n-y*y, least))}
}

func spreadOf(ink stroke.Ink) float32 {
	size := ink.Bounds().Size()
	return max(sqrt(momentsOf(ink).yy), max(size.X, size.Y)/longestLine)
}

// profile is a function of x, sampled at even steps and straight between them.
type profile struct {
	left, step float32
	values     []float32
}

// newProfile returns zeros that reach two steps beyond the ink at each end.
func newProfile(ink stroke.Ink, step float32) profile {
	box := ink.Bounds()
	return profile{box.Min.X - 2*step, step, make([]float32, int(box.Size().X/step)+5)}
}

func (p profile) locate(x float32) (index int, fraction float32) {
	place := min(max(0, (x-p.left)/p.step), float32(len(p.values)-1))
	index = min(int(place), len(p.values)-2)
	return index, place - float32(index)
}

func (p profile) add(x, amount float32) {
	i, fraction := p.locate(x)
	p.values[i] += amount * (1 - fraction)
	p.values[i+1] += amount * fraction
}

func (p profile) at(x float32) float32 {
	i, fraction := p.locate(x)
	return p.values[i] + fraction*(p.values[i+1]-p.values[i])
}

// smooth blurs the values in place; sigma is in steps.
func (p profile) smooth(sigma float64) {
	row := raster.Plane{W: len(p.values), H: 1, Pix: p.values}
	copy(p.values, row.Filter(raster.Gaussian(sigma), []float32{1}).Pix)
}

func abs(v float32) float32 { return float32(math.Abs(float64(v))) }

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
