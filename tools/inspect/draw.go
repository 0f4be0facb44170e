// Package inspect shows what is in a model and what its stages make of a page:
// as words, as pictures, and as tables of vectors. It imports only core.
package inspect

import (
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"github.com/ductus-project/ductus/core/feature"
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// Positive numbers are drawn in blue, and negative ones in orange.
var (
	blue   = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	orange = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
)

// pictureSide is about the size of the pictures that have none of their own.
const pictureSide = 1024

// Draw makes a picture of what a stage gave for a page.
func Draw(value stage.Value, page *raster.Gray) image.Image {
	switch v := value.(type) {
	case stage.Parts:
		return contactSheet(v, page)
	case stage.Image:
		return v.Image()
	case feature.Codes:
		return falseColour(v)
	case stage.Descriptors:
		if v.At != nil {
			return spots(v, page)
		}
	case stage.Sequence:
		return heatMap(v.Data, v.Rows, v.Cols, true)
	case stage.Vector:
		return bars(v)
	case stage.Scores:
		return bars(v)
	case stage.Lines:
		return outlines(v, page)
	}
	m := Rows(value)
	return heatMap(m.Data, m.Rows, m.Cols, false)
}

func canvas(w, h int, ground color.Color) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, max(w, 1), max(h, 1)))
	fill(picture, picture.Rect, ground)
	return picture
}

func fill(picture *image.RGBA, r image.Rectangle, c color.Color) {
	draw.Draw(picture, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// contactSheet sets the first parts side by side, each shrunk to fit its cell.
func contactSheet(parts stage.Parts, page *raster.Gray) image.Image {
	const mostParts, gap = 64, 4
	parts = parts[:min(len(parts), mostParts)]
	columns := int(math.Ceil(math.Sqrt(float64(len(parts)))))
	side := 2 * pictureSide / columns
	var cell image.Point
	tiles := make([]*image.RGBA, len(parts))
	for i, part := range parts {
		whole := Draw(part, page)
		size := whole.Bounds().Size()
		if longer := max(size.X, size.Y); longer > side {
			size = size.Mul(side).Div(longer)
		}
		tiles[i] = canvas(size.X, size.Y, color.White)
		draw.BiLinear.Scale(tiles[i], tiles[i].Rect, whole, whole.Bounds(), draw.Src, nil)
		cell = image.Pt(max(cell.X, size.X+gap), max(cell.Y, size.Y+gap))
	}
	sheet := canvas(columns*cell.X+gap, (len(parts)+columns-1)/columns*cell.Y+gap, color.Gray{Y: 0xb0})
	for i, tile := range tiles {
		draw.Copy(sheet, image.Pt(gap+i%columns*cell.X, gap+i/columns*cell.Y), tile, tile.Rect, draw.Src, nil)
	}
	return sheet
}

// colourOf gives neighbouring numbers unlike colours.
func colourOf(n int) color.RGBA {
	mixed := uint32(n+1) * 2654435761
	return color.RGBA{uint8(mixed >> 24), uint8(mixed >> 16), uint8(mixed>>8) / 4 * 3, 0xff}
}

func falseColour(codes feature.Codes) image.Image {
	picture := canvas(codes.W, codes.H, color.White)
	for i, code := range codes.Pix {
		if code != codes.Blank {
			picture.SetRGBA(i%codes.W, i/codes.W, colourOf(int(code)))
		}
	}
	return picture
}

// faded gives the page in pale grey, and a pen that marks it with dots to suit its size.
func faded(page *raster.Gray) (*image.RGBA, func(stage.Point, color.Color)) {
	picture := canvas(page.W, page.H, color.White)
	draw.DrawMask(picture, picture.Rect, page.Image(), image.Point{}, image.NewUniform(color.Alpha{A: 0x50}), image.Point{}, draw.Over)
	radius := 1 + max(page.W, page.H)/1500
	return picture, func(p stage.Point, c color.Color) {
		fill(picture, image.Rect(0, 0, 1, 1).Add(image.Pt(int(p.X), int(p.Y))).Inset(-radius), c)
	}
}

// spots marks where each descriptor lies, in the colour of its largest value.
func spots(d stage.Descriptors, page *raster.Gray) image.Image {
	picture, dot := faded(page)
	for i, at := range d.At {
		dot(at, colourOf(kernel.ArgMax(d.Row(i))))
	}
	return picture
}

func outlines(lines stage.Lines, page *raster.Gray) image.Image {
	picture, dot := faded(page)
	trace := func(points []stage.Point, c color.Color) {
		for i := 1; i < len(points); i++ {
			from, dx, dy := points[i-1], points[i].X-points[i-1].X, points[i].Y-points[i-1].Y
			length := max(1, dx, -dx, dy, -dy)
			for step := range int(length) + 1 {
				dot(stage.Point{X: from.X + dx*float32(step)/length, Y: from.Y + dy*float32(step)/length}, c)
			}
		}
	}
	for _, line := range lines {
		trace(slices.Concat(line.Polygon, line.Polygon[:min(1, len(line.Polygon))]), blue)
		trace(line.Baseline, orange)
	}
	return picture
}

// bars draws a bar chart, or a heat map, row by row, of more values than that could show.
func bars(values []float32) image.Image {
	if len(values) == 0 || len(values) > pictureSide {
		columns := 1 << int(math.Ceil(math.Log2(float64(max(1, len(values))))/2))
		return heatMap(values, (len(values)+columns-1)/columns, columns, false)
	}
	const height = pictureSide / 4
	top, bottom := max(0, slices.Max(values)), min(0, slices.Min(values))
	level := func(v float32) int { return int(height * (top - v) / max(top-bottom, math.SmallestNonzeroFloat32)) }
	width := pictureSide / len(values)
	picture := canvas(width*len(values), height, color.White)
	for i, v := range values {
		fill(picture, image.Rect(i*width, level(0), (i+1)*width-width/5, level(v)), shade(v, 1))
	}
	return picture
}

// heatMap draws rows of values downwards, or if turned, from left to right.
func heatMap(values []float32, rows, columns int, turned bool) image.Image {
	var largest float32 = math.SmallestNonzeroFloat32
	for _, v := range values {
		largest = max(largest, v, -v)
	}
	side := max(1, pictureSide/max(rows, columns, 1))
	place := func(row, column int) image.Point {
		if turned {
			return image.Pt(row*side, column*side)
		}
		return image.Pt(column*side, row*side)
	}
	size := place(rows, columns)
	picture := canvas(size.X, size.Y, color.White)
	for i, v := range values {
		// The root keeps small values visible beside a few large ones.
		strength := math.Sqrt(math.Abs(float64(v / largest)))
		fill(picture, image.Rectangle{place(i/columns, i%columns), place(i/columns+1, i%columns+1)}, shade(v, strength))
	}
	return picture
}

// shade is the colour of v's sign, mixed with white.
func shade(v float32, strength float64) color.RGBA {
	full := blue
	if v < 0 {
		full = orange
	}
	mix := func(c uint8) uint8 { return uint8(0xff - strength*float64(0xff-c)) }
	return color.RGBA{mix(full.R), mix(full.G), mix(full.B), 0xff}
}
