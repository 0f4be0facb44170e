package main

import (
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/optimize"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stroke"
	"github.com/ductus-project/ductus/core/word"
	"github.com/ductus-project/ductus/tools/synth"
	"github.com/ductus-project/ductus/tools/wordset"
)

// trial is a shortlist whose answer is known.
type trial struct {
	word.Shortlist
	right   int  // which candidate, or -1 for none
	allowed bool // the truth could have been listed
}

func newTrial(letters stage.Sequence, o word.Options, allowed bool, isRight func(word.Candidate) bool) trial {
	list := word.Search(letters, o)
	return trial{list, slices.IndexFunc(list.Candidates, isRight), allowed}
}

// calibrate fits the odds of each mode. The real words must be ones that the
// net has not been trained on; texts are their likely neighbours in a lexicon.
func calibrate(reader *word.Reader, words []wordset.Written, texts []string, l *lessons) (map[word.Mode]word.Odds, error) {
	spelt, err := wordset.Each(words, reader.Spell)
	if err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(1, 0))
	var free, listed []trial
	for i, letters := range spelt {
		if letters.Rows == 0 {
			continue
		}
		says := func(c word.Candidate) bool { return word.Letters(c.Text) == word.Letters(words[i].Text) }
		free = append(free, newTrial(letters, word.Options{}, true, says))
		for _, size := range []int{10, 50, 300, 3000} {
			allowed := rng.IntN(4) > 0
			lexicon, err := randomLexicon(words[i].Text, allowed, size, texts, l.Nouns, rng)
			if err != nil {
				return nil, err
			}
			listed = append(listed, newTrial(letters, word.Options{Lexicon: lexicon}, allowed, says))
		}
	}
	sums, err := amountTrials(reader, l, rng)
	if err != nil {
		return nil, err
	}

	for range 300 {
		letters, err := reader.Spell(notAWord(rng))
		if err != nil {
			continue // too slight to be taken for writing
		}
		lexicon, err := randomLexicon("", false, pick([]int{3, 10, 50, 300}, rng), nil, l.Nouns, rng)
		if err != nil {
			return nil, err
		}
		never := func(word.Candidate) bool { return false }
		listed = append(listed, newTrial(letters, word.Options{Lexicon: lexicon}, false, never))
	}

	odds := map[word.Mode]word.Odds{}
	for mode, trials := range map[word.Mode][]trial{word.FreeMode: free, word.LexiconMode: listed, word.AmountMode: sums} {
		fitted, err := fitOdds(trials)
		if err != nil {
			return nil, err
		}
		fitted.Sure, fitted.Refuse = 0.9, 0.1
		switch mode {
		case word.LexiconMode:
			fitted.Refuse = refusing(0.05, fitted, trials)
		case word.AmountMode:
			fitted.Sure = 0.98
		}
		odds[mode] = fitted
		log.Printf("odds of mode %d: %+.3v", mode, fitted)
	}
	return odds, nil
}

// notAWord returns a picture of a scribble or of an English word.
func notAWord(rng *rand.Rand) *raster.Gray {
	hand := synth.NewHand(synth.Latin, rng.Uint64())
	if rng.IntN(2) == 0 {
		return hand.Image(synth.Phrase(synth.Latin, 1, rng), 0)
	}
	width, scribble := 50+250*rng.Float32(), make(stroke.Path, 2+rng.IntN(12))
	for i := range scribble {
		scribble[i] = stroke.Point{X: width * rng.Float32(), Y: 70 * rng.Float32()}
	}
	return hand.Pen.Picture(stroke.Ink{scribble})
}

// randomLexicon returns a lexicon with or without the truth. Up to half of the
// texts are in it, and nouns fill it up.
func randomLexicon(truth string, allowed bool, size int, texts, nouns []string, rng *rand.Rand) (*word.Lexicon, error) {
	entries := make([]string, size)
	for i := range entries {
		if entries[i] = pick(nouns, rng); i < len(texts)/2 {
			entries[i] = pick(texts, rng)
		}
	}
	entries = slices.DeleteFunc(entries, func(entry string) bool { return entry == truth })
	if allowed {
		entries = append(entries, truth)
	}
	return word.NewLexicon(entries)
}

// amountTrials reads synthetic amounts, from neat to barely legible. In a quarter
// of them one word or all are replaced, so that the line is no amount.
func amountTrials(reader *word.Reader, l *lessons, rng *rand.Rand) ([]trial, error) {
	trials := make([]trial, 2000)
	for i := range trials {
		value, allowed := synth.RandomAmount(rng), rng.IntN(4) > 0
		words := strings.Fields(synth.AmountInWords(value, rng))
		if !allowed && rng.IntN(2) == 0 {
			words = words[:1+rng.IntN(len(words))]
			for j := range words {
				words[j] = l.dictionaryWord(rng)
			}
		} else if !allowed {
			words[rng.IntN(len(words))] = pick(l.Nouns, rng)
		}
		hand := l.font(rng).Hand(rng.Uint64())
		line := word.Sample{Ink: slices.Concat(hand.Write(strings.Join(words, " "), rng)...)}
		letters, err := reader.Spell(hand.Pen.Picture(line.Distorted(1.5*rng.Float32(), rng).Ink))
		if err != nil {
			return nil, err
		}
		trials[i] = newTrial(letters, word.Options{Amount: true}, allowed, func(c word.Candidate) bool {
			return allowed && c.Amount == float64(value)
		})
	}
	return trials, nil
}

// fitOdds finds the odds under which the right answers are likeliest.
func fitOdds(trials []trial) (word.Odds, error) {
	oddsAt := func(x []float64) word.Odds {
		// A rival that outweighed the candidates would make worse writing surer.
		return word.Odds{Sharpness: x[0], PerLetter: x[1], Outside: x[2], Rival: min(x[3], x[0]), Choices: x[4]}
	}
	surprise := func(x []float64) (sum float64) {
		for _, t := range trials {
			each, inside := oddsAt(x).Confidences(t.Shortlist)
			chance := 1 - inside
			if t.right >= 0 {
				chance = each[t.right]
			}
			sum -= math.Log(chance + 1e-4) // the floor is for wrong labels
		}
		for _, v := range x {
			sum += 0.01 * v * v // pins what the trials leave free
		}
		return sum
	}
	best, err := optimize.Minimize(optimize.Problem{Func: surprise}, []float64{1, 0, -4, 0.5, 0},
		&optimize.Settings{FuncEvaluations: 1500}, &optimize.NelderMead{SimplexSize: 0.5})
	if err != nil {
		return word.Odds{}, err
	}
	return oddsAt(best.X), nil
}

// refusing returns the threshold that refuses the given share of the trials
// whose truth is in the lexicon.
func refusing(share float64, odds word.Odds, trials []trial) float64 {
	var insides []float64
	for _, t := range trials {
		if _, inside := odds.Confidences(t.Shortlist); t.allowed {
			insides = append(insides, inside)
		}
	}
	slices.Sort(insides)
	return insides[int(share*float64(len(insides)))]
}
