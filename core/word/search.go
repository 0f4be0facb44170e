package word

import (
	"cmp"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

// evidence holds, for each class, its chance at each step of the writing.
type evidence [Classes][]float64

func newEvidence(steps int) *evidence {
	var e evidence
	all := make([]float64, Classes*steps)
	for c := range e {
		e[c] = all[c*steps:][:steps]
	}
	return &e
}

func evidenceOf(chances kernel.Matrix) *evidence {
	e := newEvidence(chances.Rows)
	for c, steps := range e {
		for t := range steps {
			steps[t] = float64(chances.Data[t*Classes+c])
		}
	}
	return e
}

// kin lists letters that writers and typists put for one another.
var kin = [][]class{classesOf("اأإآ"), classesOf("هة"), classesOf("يىئ"), classesOf("وؤ"), classesOf("ءئ")}

// kinShare is how much a letter counts as its kin. It is small enough that a
// lexicon with both علي and على is still read by the dots.
const kinShare = 0.2

// lenient returns the evidence as a list of words needs it: gaps count for
// nothing, and a letter may stand for its kin.
func (e *evidence) lenient() *evidence {
	l := newEvidence(len(e[blank]))
	for c := range e {
		copy(l[c], e[c])
	}
	add := func(to, from class, share float64) {
		for t, chance := range e[from] {
			l[to][t] += share * chance
		}
	}
	add(blank, space, 1)
	for _, family := range kin {
		for _, a := range family {
			for _, b := range family {
				if a != b {
					add(a, b, kinShare)
				}
			}
		}
	}
	return l
}

// offer is the beginning of a spelling, with the state S of the language
// that it is a beginning in.
type offer[S any] struct {
	parent *prefix[S]
	last   class
	state  S
	chance float64 // of all the spellings that begin so
}

// prefix is an offer that the search follows.
type prefix[S any] struct {
	offer[S]
	// inLetter[t] and after[t] are the chances that the first t steps spell just
	// this prefix, and that the last of them is its last letter, or a blank.
	// They hold only until its children have theirs.
	inLetter, after []float64
}

// spelling is a complete prefix and the chance that the writing says exactly that.
type spelling[S any] struct {
	*prefix[S]
	whole float64
}

// language says what may be written, as a machine that reads letters.
type language[S any] struct {
	start S
	// next calls take with each letter that may follow, and the state after it.
	next     func(state S, take func(class, S))
	complete func(state S) bool
	beam     int // how many prefixes of each length are followed
}

// search returns the likeliest spellings in the language, best first: count of
// them, or fewer if there are no more. It lengthens all prefixes together and
// drops those that can no longer get onto the list, so its cost depends on the
// writing and hardly on the size of the language.
func (l language[S]) search(e *evidence, count int) []spelling[S] {
	steps := len(e[blank])
	root := prefix[S]{offer: offer[S]{state: l.start}, inLetter: make([]float64, steps+1), after: make([]float64, steps+1)}
	root.after[0] = 1
	for t, chance := range e[blank] {
		root.after[t+1] = flush(root.after[t] * chance)
	}

	var found []spelling[S]
	var bar float64 // what a spelling must beat
	var parent *prefix[S]
	var longer []offer[S]
	take := func(c class, state S) {
		if chance := parent.chanceOf(c, e); chance > bar {
			longer = append(longer, offer[S]{parent, c, state, chance})
		}
	}
	var memory, parentsMemory []float64
	for beam := []prefix[S]{root}; len(beam) > 0; memory, parentsMemory = parentsMemory, memory {
		longer = longer[:0]
		for i := range beam {
			parent = &beam[i]
			l.next(parent.state, take)
		}
		if len(longer) > l.beam {
			slices.SortFunc(longer, func(a, b offer[S]) int { return cmp.Compare(b.chance, a.chance) })
		}
		beam = make([]prefix[S], min(len(longer), l.beam))
		memory = slices.Grow(memory[:0], 2*(steps+1)*len(beam))
		for i := range beam {
			p := &beam[i]
			p.offer = longer[i]
			p.follow(e, memory[2*(steps+1)*i:2*(steps+1)*(i+1)])
			if whole := p.inLetter[steps] + p.after[steps]; whole > bar && l.complete(p.state) {
				found = append(found, spelling[S]{p, whole})
			}
		}
		slices.SortStableFunc(found, func(a, b spelling[S]) int { return cmp.Compare(b.whole, a.whole) })
		if len(found) >= count {
			found, bar = found[:count], found[count-1].whole
		}
	}
	return found
}

// opening returns the chance that the prefix is done after t steps in a way that
// lets c begin. A doubled letter needs a blank between.
func (p *prefix[S]) opening(c class, t int) float64 {
	if c == p.last {
		return p.after[t]
	}
	return p.after[t] + p.inLetter[t]
}

func (p *prefix[S]) chanceOf(c class, e *evidence) float64 {
	var sum float64
	for t, chance := range e[c] {
		sum += p.opening(c, t) * chance
	}
	return sum
}

// follow fills in the prefix's chances at each step from its parent's, in the memory given.
func (p *prefix[S]) follow(e *evidence, memory []float64) {
	p.inLetter, p.after = memory[:len(memory)/2], memory[len(memory)/2:]
	p.inLetter[0], p.after[0] = 0, 0
	var inLetter, after float64
	for t, chance := range e[p.last] {
		inLetter, after = flush((inLetter+p.parent.opening(p.last, t))*chance), flush((inLetter+after)*e[blank][t])
		p.inLetter[t+1], p.after[t+1] = inLetter, after
	}
}

func (p *prefix[S]) classes() []class {
	var classes []class
	for ; p.parent != nil; p = p.parent {
		classes = append(classes, p.last)
	}
	slices.Reverse(classes)
	return classes
}

// flush keeps a chance out of the subnormal numbers, which are slow.
func flush(chance float64) float64 {
	if chance < 1e-280 {
		return 0
	}
	return chance
}
