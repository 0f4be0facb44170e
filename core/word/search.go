package word

import (
	"cmp"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

// evidence holds, for each class, its chance at each step of the writing.
type evidence [Classes][]float64

func evidenceOf(chances kernel.Matrix) *evidence {
	var e evidence
	all := make([]float64, Classes*chances.Rows)
	for c := range e {
		e[c] = all[c*chances.Rows:][:chances.Rows]
		for t := range e[c] {
			e[c][t] = float64(chances.Data[t*Classes+c])
		}
	}
	return &e
}

// kin lists letters that writers and typists put for one another.
var kin = []string{"اأإآ", "هة", "يىئ", "وؤ", "ءئ"}

// kinShare is how much a letter counts as its kin. It is small enough that a
// lexicon with both علي and على is still read by the dots.
const kinShare = 0.2

// lenient returns the evidence as a list of words needs it: gaps count for
// nothing, and a letter may stand for its kin.
func (e *evidence) lenient() *evidence {
	var l evidence
	for c := range e {
		l[c] = slices.Clone(e[c])
	}
	add := func(to, from class, share float64) {
		for t, chance := range e[from] {
			l[to][t] += share * chance
		}
	}
	add(blank, space, 1)
	for _, letters := range kin {
		family := classesOf(letters)
		for _, a := range family {
			for _, b := range family {
				if a != b {
					add(a, b, kinShare)
				}
			}
		}
	}
	return &l
}

// prefix is the beginning of a spelling, with the state S of the language
// that it is a beginning in.
type prefix[S any] struct {
	parent *prefix[S]
	last   class
	state  S
	// chance is that of all the spellings that begin so.
	chance float64
	// inLetter[t] and after[t] are the chances that the first t steps spell just
	// this prefix, and that the last of them is its last letter, or a blank.
	inLetter, after []float64
}

// spelling is a complete prefix and the chance that the writing says exactly that.
type spelling[S any] struct {
	classes []class
	state   S
	chance  float64
}

// language says what may be written, as a machine that reads letters.
type language[S any] struct {
	start S
	// next calls offer with each letter that may follow, and the state after it.
	next     func(state S, offer func(class, S))
	complete func(state S) bool
	beam     int // how many prefixes of each length are followed
}

// search returns the likeliest spellings in the language, best first: count of
// them, or fewer if there are no more. It lengthens all prefixes together and
// drops those that can no longer get onto the list, so its cost depends on the
// writing and hardly on the size of the language.
func (l language[S]) search(e *evidence, count int) []spelling[S] {
	steps := len(e[blank])
	root := &prefix[S]{state: l.start, inLetter: make([]float64, steps+1), after: make([]float64, steps+1)}
	root.after[0] = 1
	for t, chance := range e[blank] {
		root.after[t+1] = flush(root.after[t] * chance)
	}

	var found []spelling[S]
	var bar float64 // what a spelling must beat
	var longer []prefix[S]
	var order []int
	for beam := []*prefix[S]{root}; len(beam) > 0; {
		longer, order = longer[:0], order[:0]
		for _, p := range beam {
			l.next(p.state, func(c class, state S) {
				if chance := p.chanceOf(c, e); chance > bar {
					longer, order = append(longer, prefix[S]{parent: p, last: c, state: state, chance: chance}), append(order, len(order))
				}
			})
		}
		if len(order) > l.beam {
			slices.SortFunc(order, func(a, b int) int { return cmp.Compare(longer[b].chance, longer[a].chance) })
		}
		beam = beam[:0]
		for _, i := range order[:min(len(order), l.beam)] {
			p := longer[i]
			p.follow(e)
			beam = append(beam, &p)
			if chance := p.inLetter[steps] + p.after[steps]; chance > bar && l.complete(p.state) {
				found = append(found, spelling[S]{p.classes(), p.state, chance})
			}
		}
		slices.SortStableFunc(found, func(a, b spelling[S]) int { return cmp.Compare(b.chance, a.chance) })
		if len(found) >= count {
			found, bar = found[:count], found[count-1].chance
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

// follow fills in the prefix's chances at each step, from its parent's.
func (p *prefix[S]) follow(e *evidence) {
	n := len(e[blank]) + 1
	both := make([]float64, 2*n)
	p.inLetter, p.after = both[:n], both[n:]
	for t, chance := range e[p.last] {
		p.inLetter[t+1] = flush((p.inLetter[t] + p.parent.opening(p.last, t)) * chance)
		p.after[t+1] = flush((p.inLetter[t] + p.after[t]) * e[blank][t])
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
