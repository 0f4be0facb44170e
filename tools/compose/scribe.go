package main

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stroke"
	"github.com/ductus-project/ductus/tools/dataset"
	"github.com/ductus-project/ductus/tools/imagefile"
	"github.com/ductus-project/ductus/tools/synth"
)

// word is a written word in black on white, and the row of its baseline.
type word struct {
	*raster.Gray
	baseline float32
}

// scribe writes words whose tall letters are size pixels high.
type scribe struct {
	arabic bool
	modern bool // an everyday hand, not a book hand
	write  func(size float32, d dice) word
}

// scriptorium is all that scribes are made from.
type scriptorium struct {
	writers [][]*raster.Gray
	fonts   []*synth.Font
}

func loadScriptorium(words string, fonts []string) (*scriptorium, error) {
	items, err := dataset.Read([]string{words}, dataset.Options{Label: "writer"})
	if err != nil {
		return nil, err
	}
	byWriter := map[string][]*raster.Gray{}
	for _, item := range items {
		picture, err := imagefile.Read(item.Path)
		if err != nil {
			return nil, err
		}
		byWriter[item.Label] = append(byWriter[item.Label], picture)
	}
	s := &scriptorium{}
	for _, name := range slices.Sorted(maps.Keys(byWriter)) {
		s.writers = append(s.writers, byWriter[name])
	}
	for _, path := range fonts {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		font, err := synth.ParseFont(data, synth.Arabic)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		s.fonts = append(s.fonts, font)
	}
	return s, nil
}

func (s *scriptorium) scribe(d dice) scribe {
	switch kind := d.Float32(); {
	case kind < 0.22:
		return penScribe(synth.NewHand(synth.Latin, d.Uint64()), synth.Latin, d)
	case kind < 0.5 && len(s.writers) > 0:
		return realScribe(s.writers[d.IntN(len(s.writers))], d)
	case kind < 0.62 || len(s.fonts) == 0:
		return penScribe(synth.NewHand(synth.Arabic, d.Uint64()), synth.Arabic, d)
	default:
		return penScribe(s.fonts[d.IntN(len(s.fonts))].Hand(d.Uint64()), synth.Arabic, d)
	}
}

// penScribe writes with a synthetic hand, and with any pen from a needle to a reed.
func penScribe(hand *synth.Hand, script synth.Script, d dice) scribe {
	weight, widen := d.spread(0.03, 0.13), d.spread(0.65, 1.3)
	modern := d.chance(0.1) || script == synth.Latin && d.chance(0.4)
	if script == synth.Latin && !modern { // a narrow, heavy book hand
		weight, widen = d.spread(0.06, 0.12), d.spread(0.5, 0.9)
	}
	hand.Pen.Contrast, hand.Pen.Tone = d.between(0, 0.7), 0
	return scribe{arabic: script == synth.Arabic, modern: modern, write: func(size float32, d dice) word {
		hand.Size, hand.Pen.Radius = size, max(0.45, weight*size)
		ink := hand.Write(synth.Phrase(script, 1, d.Rand), d.Rand)[0]
		ink.Map(func(p stroke.Point) stroke.Point { return stroke.Point{X: p.X * widen, Y: p.Y} })
		box, margin := ink.Bounds(), hand.Pen.Radius+1
		ink.Move(stroke.Point{X: margin, Y: margin}.Sub(box.Min))
		paper := raster.NewPaper(int(box.Size().X+2*margin)+1, int(box.Size().Y+2*margin)+1)
		hand.Pen.Draw(paper, ink)
		return word{paper, margin - box.Min.Y}
	}}
}

// realScribe copies one writer's words, often with a broader pen than they had.
func realScribe(words []*raster.Gray, d dice) scribe {
	var heights []int
	for _, w := range words {
		heights = append(heights, w.H)
	}
	slices.Sort(heights)
	tall := float32(heights[len(heights)/2]) / 1.55
	grow, widen := d.IntN(4), d.spread(0.55, 1.1)
	return scribe{arabic: true, modern: grow == 0 || d.chance(0.2), write: func(size float32, d dice) word {
		w, scale := words[d.IntN(len(words))].Darkest(grow), size/tall
		w = w.Resize(int(float32(w.W)*scale*widen)+1, int(float32(w.H)*scale)+1)
		darkest := int(slices.Min(w.Pix)) // shrinking has paled the ink
		for i, v := range w.Pix {
			w.Pix[i] = uint8(255 - (255-int(v))*255/max(1, 255-darkest))
		}
		return word{w, inkiestRow(w)}
	}}
}

// inkiestRow finds an Arabic word's baseline, where the joins of its letters lie.
func inkiestRow(w *raster.Gray) float32 {
	rows := w.Resize(1, w.H).Blur(float64(w.H) / 16).Pix
	return float32(slices.Index(rows, slices.Min(rows))) + 1
}

// vowel returns the word with small strokes and curls above and below it.
func (w word) vowel(size, density float32, d dice) word {
	above := int(0.7 * size)
	bounds := w.Bounds()
	bounds.Min.Y, bounds.Max.Y = -above, bounds.Max.Y+above
	marked := word{w.Crop(bounds), w.baseline + float32(above)}
	pen := stroke.Pen{Radius: max(0.4, size*d.between(0.025, 0.06))}
	for x := size * 0.2; x < float32(w.W); x += size * d.between(0.3, 0.7) / density {
		at := stroke.Point{X: x, Y: marked.baseline - size*d.between(0.7, 1.5)}
		if d.chance(0.25) {
			at.Y = marked.baseline + size*d.between(0.45, 0.85)
		}
		mark := stroke.Path{at, at.Add(stroke.Point{X: size * d.between(0.15, 0.45), Y: -size * d.between(0.05, 0.25)})}
		if d.chance(0.35) {
			mark = wander(at, 8, size*0.07, 0.9, d)
		}
		pen.Draw(marked.Gray, stroke.Ink{mark})
	}
	return marked
}

// stretch draws a join of the word out by extra pixels, as scribes do to fill a line.
func (w word) stretch(extra int) word {
	row, thinnest, least := min(max(int(w.baseline)-1, 0), w.H-1), -1, 255*w.H
	for x := w.W / 5; x < w.W*4/5; x++ {
		ink := 0
		for y := range w.H {
			ink += int(255 - w.At(x, y))
		}
		if min(w.At(x, row-1), w.At(x, row), w.At(x, row+1)) < 128 && ink < least {
			thinnest, least = x, ink
		}
	}
	if thinnest < 0 {
		return w
	}
	return word{w.Warp(w.W+extra, w.H, func(x, y float64) (float64, float64) {
		return max(min(x, float64(thinnest)), x-float64(extra)), y
	}), w.baseline}
}
