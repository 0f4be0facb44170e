package engine

import (
	"errors"
	"image"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stroke"
	"github.com/ductus-project/ductus/wasm/job"
)

// edited applies the user's adjustments. It uses up the page that it is given.
func edited(page *raster.Gray, steps []job.Step) (*raster.Gray, error) {
	for _, step := range steps {
		scale := float32(page.W) / job.Width
		switch {
		case step.Crop != nil:
			part := pixels(*step.Crop, scale).Intersect(page.Bounds())
			if part.Empty() {
				return nil, errors.New("the crop lies outside the page")
			}
			page = page.Crop(part)
		case step.Erase != nil:
			part := pixels(*step.Erase, scale).Intersect(page.Bounds())
			erase(page, part, raster.NewGray(part.Dx(), part.Dy()))
		case len(step.Rub) > 0:
			rub(page, inkOf([][]job.Point{step.Rub}, scale), float32(step.Radius)*scale)
		default:
			page = page.Turn(step.Turn)
		}
	}
	return page, nil
}

func pixels(b job.Box, scale float32) image.Rectangle {
	at := func(i int) int { return int(float32(b[i])*scale + 0.5) }
	return image.Rect(at(0), at(1), at(2), at(3))
}

func inkOf(paths [][]job.Point, scale float32) stroke.Ink {
	ink := make(stroke.Ink, len(paths))
	for i, path := range paths {
		for _, p := range path {
			ink[i] = append(ink[i], stroke.Point{X: float32(p[0]), Y: float32(p[1])}.Times(scale))
		}
	}
	return ink
}

// draw returns the part of the plane that a pen touches, within limits, and its picture of that part.
func draw(ink stroke.Ink, radius float32, margin int, limits image.Rectangle) (image.Rectangle, *raster.Gray) {
	box := ink.Bounds()
	part := image.Rect(int(box.Min.X), int(box.Min.Y), int(box.Max.X)+1, int(box.Max.Y)+1).Inset(-int(radius) - margin).Intersect(limits)
	picture := raster.NewPaper(part.Dx(), part.Dy())
	ink.Move(stroke.Point{X: float32(-part.Min.X), Y: float32(-part.Min.Y)})
	stroke.Pen{Radius: radius}.Draw(picture, ink)
	return part, picture
}

func rub(page *raster.Gray, path stroke.Ink, radius float32) {
	part, mask := draw(path, radius, 1, page.Bounds())
	erase(page, part, mask)
}

// erase covers the part of a page that is dark in the mask with the paper around it.
// White would do on a scan, but on a photograph its edge would be taken for a stroke.
func erase(page *raster.Gray, part image.Rectangle, mask *raster.Gray) {
	covered := func(x, y int) bool { return mask.At(x-part.Min.X, y-part.Min.Y) < 128 }
	around := part.Inset(-max(4, page.W/50)).Intersect(page.Bounds())
	var levels [256]int
	total := 0
	for y := around.Min.Y; y < around.Max.Y; y += 2 {
		for x := around.Min.X; x < around.Max.X; x += 2 {
			if !covered(x, y) {
				levels[page.At(x, y)]++
				total++
			}
		}
	}
	median := raster.Paper
	for above := levels[median]; above < total/2; above += levels[median] {
		median--
	}
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if covered(x, y) {
				page.Row(y)[x] = uint8(median)
			}
		}
	}
}

// Drawing returns the picture of a word that was drawn on the pad.
func Drawing(strokes [][]job.Point) *raster.Gray {
	const margin = 4 * job.PenRadius
	_, picture := draw(inkOf(strokes, 1), job.PenRadius, margin, image.Rect(0, 0, job.Width, job.Width).Inset(-job.Width))
	return picture
}
