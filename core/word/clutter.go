package word

import (
	"image"
	"slices"

	"github.com/ductus-project/ductus/core/raster"
)

// writing returns the components of a binary picture that can be part of a
// word. It may change the picture.
func writing(binary *raster.Gray) []raster.Component {
	eraseRulings(binary)
	marks := binary.Components()
	var area, runs int
	for _, mark := range marks {
		area, runs = area+mark.Area, runs+len(mark.Runs)
	}
	meanRun := float64(area) / float64(runs) // about twice the pen's width
	return withoutStrays(slices.DeleteFunc(marks, func(mark raster.Component) bool {
		size := mark.Bounds.Size()
		speck := float64(mark.Area) < min(meanRun*meanRun/40, float64(area)/400)
		underline := size.X > 14*size.Y && 4*size.X > binary.W
		return speck || underline || isFrame(mark, area-mark.Area)
	}))
}

// withoutStrays drops the small marks that lie off a corner of the writing,
// where no letter has its dots.
func withoutStrays(marks []raster.Component) []raster.Component {
	var largest int
	for _, mark := range marks {
		largest = max(largest, mark.Area)
	}
	var body image.Rectangle
	for _, mark := range marks {
		if 20*mark.Area >= largest {
			body = body.Union(mark.Bounds)
		}
	}
	return slices.DeleteFunc(marks, func(mark raster.Component) bool {
		b := mark.Bounds
		across, down := max(body.Min.X-b.Max.X, b.Min.X-body.Max.X), max(body.Min.Y-b.Max.Y, b.Min.Y-body.Max.Y)
		return 2*across > body.Dy() && 4*down > body.Dy()
	})
}

// isFrame says whether a component is a box, or three sides of one, that may be
// around the rest of the ink, whose area is given.
func isFrame(mark raster.Component, rest int) bool {
	box := mark.Bounds
	inner := box.Inset(min(box.Dx(), box.Dy()) / 10)
	// No letter is so large, so fine and so square all at once.
	if min(box.Dx(), box.Dy()) < 40 || 8*rest < mark.Area || 5*mark.Area > box.Dx()*box.Dy() {
		return false
	}
	var sides int // rows that have ink at both ends
	for i, run := range mark.Runs {
		if image.Rect(int(run.Left), int(run.Y), int(run.Right), int(run.Y)+1).Overlaps(inner) {
			return false
		}
		if i > 0 && mark.Runs[i-1].Y == run.Y {
			sides++
		}
	}
	return 4*sides > 3*box.Dy()
}

// eraseRulings erases straight lines that cross the whole picture from side to
// side, except where writing crosses or touches them.
func eraseRulings(binary *raster.Gray) {
	const mostRulings = 8
	left := binary.Crop(image.Rect(0, 0, 1, binary.H)).Components()
	right := binary.Crop(image.Rect(binary.W-1, 0, binary.W, binary.H)).Components()
	if len(left) > mostRulings || len(right) > mostRulings {
		return
	}
	for _, from := range left {
		for _, to := range right {
			eraseRuling(binary, from.Bounds, to.Bounds)
		}
	}
}

// eraseRuling erases the line between two stretches of ink on opposite edges, if there is one.
func eraseRuling(binary *raster.Gray, from, to image.Rectangle) {
	thickness := min(from.Dy(), to.Dy())
	if 30*thickness > binary.W || 8*thickness > binary.H || max(from.Dy(), to.Dy()) > 2*thickness+1 {
		return
	}
	var bare []image.Rectangle // the columns of the line that nothing else touches
	var gaps int
	for x := range binary.W {
		y := ((from.Min.Y+from.Max.Y-1)*(binary.W-x) + (to.Min.Y+to.Max.Y-1)*x) / (2 * binary.W)
		if column := inkAround(binary, x, y, thickness+1); column.Empty() {
			gaps++
		} else if column.Dy() <= thickness+max(1, thickness/2) {
			bare = append(bare, column)
		}
	}
	if 20*gaps > binary.W {
		return
	}
	for _, column := range bare {
		for y := column.Min.Y; y < column.Max.Y; y++ {
			binary.Row(y)[column.Min.X] = raster.Paper
		}
	}
}

// inkAround returns the upright stretch of ink in column x that is nearest to
// row y, and no further from it than reach.
func inkAround(binary *raster.Gray, x, y, reach int) image.Rectangle {
	inked := func(y int) bool { return 0 <= y && y < binary.H && binary.Row(y)[x] == raster.Ink }
	for distance := range reach + 1 {
		for _, top := range [...]int{y - distance, y + distance} {
			if !inked(top) {
				continue
			}
			bottom := top + 1
			for inked(top - 1) {
				top--
			}
			for inked(bottom) {
				bottom++
			}
			return image.Rect(x, top, x+1, bottom)
		}
	}
	return image.Rectangle{}
}
