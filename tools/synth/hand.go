package synth

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ductus-project/ductus/core/stroke"
)

// Hand is one synthetic writer. Its habits show in everything it writes, and no
// two pieces of its writing are quite the same. It is safe for concurrent use.
type Hand struct {
	// Size is the height of an alif or an l in pixels, and Pen what it is drawn with.
	Size float32
	Pen  stroke.Pen

	font      *Font
	seed      uint64
	pose      stroke.Pose // of every word
	quirk     float32     // how far its letters are from the font's
	tremor    float32     // how far one letter is from the same letter next time
	rounding  int         // passes of smoothing
	stretch   float32     // mean length added to a join
	wordGap   float32
	cursive   bool    // it joins Latin letters
	merging   float32 // chance that two dots are a dash and three a caret
	dotGap    float32
	dotDrift  stroke.Point
	dotLength float32 // a hurried dot is a tick
	omitting  float32 // chance of leaving out a hamza or the dots of a last letter
}

// NewHand returns the hand that the seed gives, in one of the built-in fonts.
func NewHand(script Script, seed uint64) *Hand {
	fonts := builtIn[script]()
	return fonts[seed%uint64(len(fonts))].Hand(seed)
}

// Hand returns the hand that the seed gives in this font.
func (f *Font) Hand(seed uint64) *Hand {
	rng := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float32) float32 { return low + (high-low)*rng.Float32() }
	return &Hand{
		Size: between(36, 50),
		Pen: stroke.Pen{
			Radius: between(1.4, 2.6), Contrast: between(0, 0.45), Angle: between(-1.2, 0.4), Tone: uint8(between(10, 70)),
		},
		font:      f,
		seed:      seed,
		pose:      stroke.Pose{Widen: 0.16, Slant: 0.2, Turn: 0.025}.Vary(rng),
		quirk:     between(0.6, 1.3),
		tremor:    between(0.3, 0.6),
		rounding:  int(between(0, 1) * between(0, 9)),
		stretch:   between(0, 1) * between(0, 0.3),
		wordGap:   between(0.35, 0.8),
		cursive:   rng.IntN(2) == 0,
		merging:   between(-0.5, 2),
		dotGap:    between(0.13, 0.26),
		dotDrift:  stroke.Point{X: between(-0.12, 0.08), Y: between(-0.02, 0.14)},
		dotLength: between(0, 1) * between(0, 0.13),
		omitting:  between(-0.6, 0.6),
	}
}

// Write returns the centre lines of each word of one line of text, in pixels.
// The line starts at the origin, on its baseline, and runs in its script's direction.
func (h *Hand) Write(text string, rng *rand.Rand) []stroke.Ink {
	forward := scripts[h.font.script].forward
	var words []stroke.Ink
	var x float32
	for spelling := range strings.FieldsSeq(text) {
		ink := h.join(h.font.shape(h.abridge([]rune(spelling), rng)), rng)
		for _, path := range ink {
			path.Smooth(h.rounding)
		}
		ink.Map(stroke.Bend(rng, ink.Bounds(), 1.3, 0.22*h.tremor))
		middle := stroke.Point{X: ink.Bounds().Centre().X}
		ink.Map(h.pose.About(middle))
		ink.Map(stroke.Pose{Widen: 0.06, Heighten: 0.06, Slant: 0.04, Turn: 0.025}.Vary(rng).About(middle))

		box := ink.Bounds()
		shift := stroke.Point{X: x + forward*box.Size().X/2 - box.Centre().X, Y: 0.05 * normal(rng)}
		ink.Map(func(p stroke.Point) stroke.Point { return p.Add(shift).Times(h.Size) })
		x += forward * (box.Size().X + h.wordGap*(0.5+rng.Float32()))
		words = append(words, ink)
	}
	return words
}

// abridge leaves out what writers leave out.
func (h *Hand) abridge(word []rune, rng *rand.Rand) []rune {
	for i, r := range word {
		if rng.Float32() >= h.omitting {
			continue
		}
		switch last := i == len(word)-1; {
		case r == 'أ' || r == 'إ' || r == 'آ':
			word[i] = 'ا'
		case last && r == 'ة':
			word[i] = 'ه'
		case last && r == 'ي':
			word[i] = 'ى'
		}
	}
	return word
}

// join writes the letters of a word one after another, each in the hand's own
// form and starting where the one before really ended.
func (h *Hand) join(letters []letter, rng *rand.Rand) stroke.Ink {
	forward := scripts[h.font.script].forward
	var ink stroke.Ink
	var before func(stroke.Point) stroke.Point // where the last letter's points went
	var written stroke.Box                     // and the box that they fill
	for i := range letters {
		l := &letters[i]
		reform := h.reform(l, rng)
		body := l.body.Clone()
		body.Map(reform)
		shift := stroke.Point{Y: 0.04 * normal(rng)}
		if i > 0 {
			last := &letters[i-1]
			exit, entry := nearestEnds(last.body, l.body)
			extra := forward * h.stretch * float32(rng.ExpFloat64())
			if last.joins(l) {
				shift = before(exit).Add(entry.Sub(exit)).Sub(reform(entry))
				shift.X += extra
			} else {
				shift.X = gap(last.body.Bounds(), l.body.Bounds(), forward) - gap(written, body.Bounds(), forward)
				shift.X += extra/2 + forward*0.08*rng.Float32()
			}
			if last.joins(l) || h.font.script == Latin && h.cursive {
				ink = append(ink, stroke.Line(before(exit), reform(entry).Add(shift), 0.08))
			}
		}
		body.Move(shift)
		before, written = func(p stroke.Point) stroke.Point { return reform(p).Add(shift) }, body.Bounds()
		for _, mark := range l.marks {
			mark.Map(before)
		}
		ink = append(append(ink, body...), h.mark(l, rng)...)
	}
	return ink
}

// gap returns how far along x the start of b is from the end of a.
func gap(a, b stroke.Box, forward float32) float32 {
	if forward > 0 {
		return b.Min.X - a.Max.X
	}
	return b.Max.X - a.Min.X
}

// reform returns the mapping from a letter of the font to the hand's letter.
func (h *Hand) reform(l *letter, rng *rand.Rand) func(stroke.Point) stroke.Point {
	box := slices.Concat(l.body, slices.Concat(l.marks...)).Bounds()
	pivot := stroke.Point{X: box.Centre().X}
	spread := func(k float32) stroke.Pose {
		return stroke.Pose{Widen: 0.17 * k, Heighten: scripts[h.font.script].unevenness * k, Slant: 0.12 * k, Turn: 0.07 * k}
	}
	habit := rand.New(rand.NewPCG(h.seed, uint64(l.form)+1))
	pose, slip := spread(h.quirk).Vary(habit).About(pivot), spread(h.tremor).Vary(rng).About(pivot)
	bend := stroke.Bend(habit, box, 0.45, 0.075*h.quirk)
	return func(p stroke.Point) stroke.Point { return slip(pose(bend(p))) }
}

func normal(rng *rand.Rand) float32 { return float32(rng.NormFloat64()) }
