package stroke

import (
	"math"

	"github.com/ductus-project/ductus/core/raster"
)

// Pen draws centre lines as ink.
type Pen struct {
	Radius   float32 // half the width of the broadest stroke, in pixels
	Contrast float32 // the share of that width lost along Angle; 0 is a round nib
	Angle    float32 // the direction of the thinnest stroke, in radians clockwise from the right
	Tone     uint8   // the grey of the ink; 0 is black
}

// Draw darkens the page under the ink. What falls off the page is lost.
func (pen Pen) Draw(page *raster.Gray, ink Ink) {
	thinnest := Point{float32(math.Cos(float64(pen.Angle))), float32(math.Sin(float64(pen.Angle)))}
	for _, path := range ink {
		for i := range max(1, len(path)-1) {
			from, to := path[i], path[min(i+1, len(path)-1)]
			along := to.Sub(from)
			radius := pen.Radius
			if squared := along.dot(along); squared > 0 {
				radius *= 1 - pen.Contrast*along.dot(thinnest)*along.dot(thinnest)/squared
			}
			pen.segment(page, from, to, radius)
		}
	}
}

// Picture draws the ink on white paper that holds it with a small margin. It
// moves the ink to where it lies on that paper.
func (pen Pen) Picture(ink Ink) *raster.Gray {
	box, margin := ink.Bounds(), 8+pen.Radius
	ink.Move(Point{margin, margin}.Sub(box.Min))
	paper := raster.NewPaper(int(box.Size().X+2*margin), int(box.Size().Y+2*margin))
	pen.Draw(paper, ink)
	return paper
}

func (pen Pen) segment(page *raster.Gray, from, to Point, radius float32) {
	along := to.Sub(from)
	squared := max(along.dot(along), 1e-9)
	box, reach := Ink{{from, to}}.Bounds(), radius+1
	for y := max(0, int(box.Min.Y-reach)); y <= min(page.H-1, int(box.Max.Y+reach)); y++ {
		for x := max(0, int(box.Min.X-reach)); x <= min(page.W-1, int(box.Max.X+reach)); x++ {
			offset := Point{float32(x), float32(y)}.Sub(from)
			nearest := along.Times(min(1, max(0, offset.dot(along)/squared)))
			if cover := min(1, radius+0.5-offset.Sub(nearest).Norm()); cover > 0 {
				pixel := &page.Pix[y*page.W+x]
				*pixel = min(*pixel, uint8(255-cover*float32(255-pen.Tone)))
			}
		}
	}
}

func (p Point) dot(q Point) float32 { return p.X*q.X + p.Y*q.Y }
