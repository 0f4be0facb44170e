package main

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ductus-project/ductus/core/stroke"
	"github.com/ductus-project/ductus/core/word"
	"github.com/ductus-project/ductus/core/word/amount"
	"github.com/ductus-project/ductus/tools/synth"
	"github.com/ductus-project/ductus/tools/wordset"
)

// lessons draws training samples.
type lessons struct {
	*wordset.Material
	cut, isolated []word.Sample   // real words
	byWriter      [][]word.Sample // the cut words again
	unseen        []string        // never written
}

// draw returns one sample of the mix that the net learns from.
func (l *lessons) draw(rng *rand.Rand) word.Sample {
	switch share := rng.Float64(); {
	case share < 0.02:
		return inked(pick(l.cut, rng).Distorted(1, rng), stroke.Pen{Radius: 2 + 2*rng.Float32()})
	case share < 0.27:
		return cluttered(pick(l.cut, rng), rng).Distorted(1.2, rng)
	case share < 0.295:
		return pick(l.isolated, rng).Distorted(1.2, rng)
	case share < 0.315:
		return l.realPhrase(rng).Distorted(1, rng)
	case share < 0.32: // other scripts spell nothing
		ink := synth.NewHand(synth.Latin, rng.Uint64()).Write(synth.Phrase(synth.Latin, 1, rng), rng)[0]
		return word.Sample{Ink: ink}.Distorted(0.5, rng)
	case share < 0.365:
		words := strings.Fields(synth.AmountInWords(synth.RandomAmount(rng), rng))
		words = words[rng.IntN(max(1, len(words)-2)):]
		return l.write(strings.Join(words[:min(len(words), 2+rng.IntN(4))], " "), rng)
	case share < 0.385:
		return l.write(pick(amount.Vocabulary(), rng).Text, rng)
	case share < 0.4:
		return l.write(l.dictionaryWord(rng)+" "+l.dictionaryWord(rng), rng)
	default:
		return l.write(l.dictionaryWord(rng), rng)
	}
}

// dictionaryWord returns a word with the prefixes and endings of running text,
// which a dictionary leaves off.
func (l *lessons) dictionaryWord(rng *rand.Rand) string {
	for {
		var text string
		switch share := rng.Float64(); {
		case share < 0.08:
			text = pick(l.Particles, rng)
		case share < 0.2: // short words are far commoner in writing than in a dictionary
			letters := []rune(pick(l.Nouns, rng))
			text = string(letters[max(0, len(letters)-2-rng.IntN(2)):])
		case share < 0.4:
			text = pick(l.Verbs, rng)
		default:
			text = pick(l.Nouns, rng)
			if stem := []rune(text); rng.IntN(4) == 0 && !strings.ContainsRune("ةىءا", stem[len(stem)-1]) {
				text += pick([]string{"ة", "ة", "ات", "ية", "ها", "ي", "ك", "ا", "ه", "هم", "ون", "ين"}, rng)
			}
			if rng.IntN(4) == 0 {
				text = pick([]string{"ال", "ال", "ال", "ال", "ال", "وال", "بال", "لل", "و", "ب", "ل"}, rng) + text
			}
		}
		if !slices.Contains(l.unseen, text) {
			return text
		}
	}
}

func (l *lessons) font(rng *rand.Rand) *synth.Font {
	switch share := rng.Float64(); {
	case share < 0.2:
		return pick(l.Ruqaa, rng)
	case share < 0.6:
		return pick(l.Pen, rng)
	}
	return pick(l.Other, rng)
}

// write returns the text in a new hand, now and then with vowel marks.
func (l *lessons) write(text string, rng *rand.Rand) word.Sample {
	marked := text
	if strings.HasSuffix(text, "ا") && rng.IntN(5) == 0 {
		marked += "\u064b"
	} else if rng.IntN(30) == 0 {
		letters := []rune(text)
		for at := 1 + rng.IntN(len(letters)); at > 0 && letters[at-1] != ' '; at -= 1 + rng.IntN(4) {
			letters = slices.Insert(letters, at, pick([]rune("\u064e\u064f\u0650\u0651\u0652"), rng))
		}
		marked = string(letters)
	}
	hand := l.font(rng).Hand(rng.Uint64())
	sample := cluttered(word.Sample{Ink: slices.Concat(hand.Write(marked, rng)...), Text: text}, rng).Distorted(0.5, rng)
	if rng.IntN(4) == 0 {
		return inked(sample, hand.Pen)
	}
	return sample
}

// inked draws the sample with a pen and traces it again, so that close strokes
// run together and small loops fill, as they do on paper.
func inked(s word.Sample, pen stroke.Pen) word.Sample {
	if traced, err := word.CentreLines(pen.Picture(s.Ink)); err == nil {
		s.Ink = traced
	}
	return s
}

// realPhrase puts two or three of one writer's words in a row.
func (l *lessons) realPhrase(rng *rand.Rand) (phrase word.Sample) {
	words := pick(l.byWriter, rng)
	var left float32
	for range 2 + rng.IntN(2) {
		next := pick(words, rng)
		ink, box := next.Ink.Clone(), next.Ink.Bounds()
		ink.Move(stroke.Point{X: left - box.Max.X, Y: -box.Centre().Y})
		left -= box.Size().X + box.Size().Y*(0.1+0.5*rng.Float32())
		phrase = word.Sample{Ink: append(phrase.Ink, ink...), Text: phrase.Text + " " + next.Text}
	}
	return phrase
}

// cluttered now and then adds what is not writing: a ruling, a stray dot, or
// the stroke that fills the rest of a cheque's line.
func cluttered(s word.Sample, rng *rand.Rand) word.Sample {
	box := s.Ink.Bounds()
	size := box.Size()
	at := func(x, y float32) stroke.Point { return box.Min.Add(stroke.Point{X: x * size.X, Y: y * size.Y}) }
	var clutter stroke.Path
	switch y := rng.Float32(); rng.IntN(60) {
	case 0:
		clutter = stroke.Line(at(-0.1, 0.6+0.5*y), at(1.1, 0.6+0.5*y), 4)
	case 1:
		clutter = stroke.Path{at(1.4*rng.Float32()-0.2, float32(rng.IntN(2))*1.5-0.25)}
	case 2:
		start := at(0, 0.4+0.3*y).Sub(stroke.Point{X: 0.3 * size.Y})
		if rng.IntN(2) == 0 {
			clutter = stroke.Path{start}
		} else {
			clutter = stroke.Line(start, start.Sub(stroke.Point{X: size.Y * (0.5 + 2*y)}), 4)
		}
	default:
		return s
	}
	return word.Sample{Ink: append(slices.Clip(s.Ink), clutter), Text: s.Text}
}

func pick[T any](from []T, rng *rand.Rand) T { return from[rng.IntN(len(from))] }
