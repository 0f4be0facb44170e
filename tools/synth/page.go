package synth

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stroke"
)

// Page is a written page and the truth about it.
type Page struct {
	Image *raster.Gray
	Lines []Line
}

// Line is a line of a page.
type Line struct {
	Baseline [2]image.Point // from left to right
	Words    []Word         // in reading order
}

// Word is a word of a page.
type Word struct {
	Text string
	Box  image.Rectangle
}

// Image returns a word or a line of text on white paper, with a small margin.
func (h *Hand) Image(text string, seed uint64) *raster.Gray {
	return h.Pen.Picture(slices.Concat(h.Write(text, rand.New(rand.NewPCG(h.seed, ^seed)))...))
}

// Page fills white paper of the given size with lines of everyday words.
// 1400 by 1000 pixels hold about eight lines of eight words.
func (h *Hand) Page(width, height int, seed uint64) Page {
	rng := rand.New(rand.NewPCG(h.seed, ^seed))
	page := Page{Image: raster.NewPaper(width, height)}
	margin := 1.5 * h.Size
	room := float32(width) - 2*margin
	for y := margin + h.Size; y < float32(height)-margin; y += h.Size * (2.3 + 0.2*rng.Float32()) {
		text := Phrase(h.font.script, int(room/h.Size)+1, rng)
		start := stroke.Point{X: float32(width)/2 - scripts[h.font.script].forward*room/2, Y: y}
		slope := 0.005 * normal(rng)
		place := func(p stroke.Point) stroke.Point { return start.Add(stroke.Point{X: p.X, Y: p.Y + slope*p.X}) }

		var line Line
		var left, right float32
		spellings := strings.Fields(text)
		for i, ink := range h.Write(text, rng) {
			box := ink.Bounds()
			if max(box.Max.X, -box.Min.X) > room {
				break
			}
			left, right = min(left, box.Min.X), max(right, box.Max.X)
			ink.Map(place)
			h.Pen.Draw(page.Image, ink)
			box = ink.Bounds()
			around := image.Rectangle{Min: pixel(box.Min), Max: pixel(box.Max)}.Inset(-int(h.Pen.Radius) - 2)
			line.Words = append(line.Words, Word{spellings[i], around})
		}
		if len(line.Words) > 0 {
			line.Baseline = [2]image.Point{pixel(place(stroke.Point{X: left})), pixel(place(stroke.Point{X: right}))}
			page.Lines = append(page.Lines, line)
		}
	}
	return page
}

func pixel(p stroke.Point) image.Point { return image.Pt(int(p.X+0.5), int(p.Y+0.5)) }
