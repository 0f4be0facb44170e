package word

import (
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/stage"
)

// Candidate is a reading before its confidence is known.
type Candidate struct {
	Reading
	Score   float64 // the logarithm of its chance by the net
	Letters int
}

// Shortlist is the likeliest readings, and what else bears on their confidence.
type Shortlist struct {
	Candidates []Candidate
	Rival      Candidate // the best of all spellings, allowed or not; it has no text
	Choices    int       // the size of the lexicon, or 1
}

// strained says whether the writing looks far more like some other spelling than
// like any candidate. A word one letter away from a number, as ثاني is from ثماني,
// would otherwise pass for it: the odds of amounts are fitted on whole lines.
func (s Shortlist) strained() bool {
	const slackPerLetter = 0.35
	return !slices.ContainsFunc(s.Candidates, func(c Candidate) bool {
		return s.Rival.Score-c.Score <= slackPerLetter*float64(c.Letters)
	})
}

// strainedShare is the most confidence that a strained amount gets, which is too little for a match.
const strainedShare = 0.9

// shortlisted is how many readings share the confidence, however few are shown.
const shortlisted = 5

// Search finds the likeliest readings of a spelt word or line.
func Search(letters stage.Sequence, o Options) Shortlist {
	strict := evidenceOf(letters.Matrix)
	lenient, count := strict.lenient(), max(shortlisted, o.top())
	list := Shortlist{Rival: rival(lenient), Choices: 1}
	switch o.Mode() {
	case LexiconMode:
		list.Choices = len(o.Lexicon.Entries)
		for _, found := range o.Lexicon.tree.language().search(lenient, count) {
			for _, entry := range o.Lexicon.tree[found.state].entries {
				list.Candidates = append(list.Candidates, found.as(Reading{Text: o.Lexicon.Entries[entry]}))
			}
		}
		if list.Candidates == nil { // every entry is too long for the writing
			list.Candidates = []Candidate{{Reading: Reading{Text: o.Lexicon.Entries[0]}, Score: lowestScore}}
		}
	case AmountMode:
		// Many spellings have one value, and each value is listed once.
		for _, found := range amounts().search(lenient, 6*count) {
			whole, _ := found.state.ended()
			value, _ := whole.sum.Value()
			if !slices.ContainsFunc(list.Candidates, func(c Candidate) bool { return c.Amount == value }) {
				list.Candidates = append(list.Candidates, found.as(Reading{Text: whole.text(), Amount: value}))
			}
		}
	default:
		for _, found := range anyLetters(strict.seen(space, 0), count).search(strict, count) {
			list.Candidates = append(list.Candidates, found.as(Reading{Text: textOf(found.classes())}))
		}
	}
	return list
}

const lowestScore = -1000

func (s spelling[S]) as(reading Reading) Candidate {
	return Candidate{reading, math.Log(s.whole), len(s.classes())}
}

// rival returns the best of all spellings, the empty one included.
func rival(e *evidence) Candidate {
	var best Candidate
	for _, chance := range e[blank] {
		best.Score += math.Log(chance)
	}
	for _, found := range anyLetters(e.seen(space+1, 0.02), 2).search(e, 1) {
		if spelt := found.as(Reading{}); spelt.Score > best.Score {
			best = spelt
		}
	}
	return best
}

// seen returns the classes from first on that have more than the given chance at some step.
func (e *evidence) seen(first class, least float64) (classes []class) {
	for c := first; c < Classes; c++ {
		if slices.ContainsFunc(e[c], func(chance float64) bool { return chance > least }) {
			classes = append(classes, c)
		}
	}
	return classes
}

// anyLetters is the language of all strings of the classes, with no space at
// either end or beside another. Its state is the last class.
func anyLetters(classes []class, beam int) language[class] {
	return language[class]{
		start: space,
		next: func(last class, take func(class, class)) {
			for _, c := range classes {
				if c != space || last != space {
					take(c, c)
				}
			}
		},
		complete: func(last class) bool { return last != space },
		beam:     beam,
	}
}
