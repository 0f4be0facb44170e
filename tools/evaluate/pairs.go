package evaluate

import (
	"strings"
	"sync"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/tools/corpus"
)

// pairTally counts the verdicts on pairs in one hand, and on pairs in two.
type pairTally struct{ one, two tally }

func newPairTally() pairTally { return pairTally{tally{}, tally{}} }

// comparePairs judges each questioned page alone against each page that knownFor
// gives for its position. A pair with a page that was refused counts as unsure.
func (s *System) comparePairs(t pairTally, questioned []described, knownFor func(int) []described, population []hand.Sample) {
	var counting sync.Mutex
	_ = parallel.For(len(questioned), s.Options.Jobs, func(i int) error { // comparing cannot fail
		q := questioned[i]
		for _, k := range knownFor(i) {
			verdict, kind := hand.Unsure, t.two
			if q.err == nil && k.err == nil {
				verdict = s.recogniser.Compare(q.sample, []hand.Sample{k.sample}, population).Verdict
			}
			if q.Label == k.Label {
				kind = t.one
			}
			counting.Lock()
			kind[verdict]++
			counting.Unlock()
		}
		return nil
	})
}

func (s *System) compareEachOther(t pairTally, pages []described, population []hand.Sample) {
	s.comparePairs(t, pages, func(i int) []described { return pages[:i] }, population)
}

// balanced weighs the pairs in one hand as much as the many more in two.
func (t pairTally) balanced() []Figure {
	all := t.one.total() + t.two.total()
	return []Figure{
		{"right, %", (t.one.percent(hand.Same) + t.two.percent(hand.Different)) / 2, all},
		{"wrong, %", (t.one.percent(hand.Different) + t.two.percent(hand.Same)) / 2, all},
		t.one.figure("one hand called same", hand.Same),
		t.one.figure("one hand called different", hand.Different),
		t.two.figure("two hands called different", hand.Different),
		t.two.figure("two hands called same", hand.Same),
	}
}

// pairsOf pairs every questioned page of a benchmark with every known one.
func pairsOf(divide func(string, []corpus.Page) (Test, error)) func(*System, []corpus.Page) ([]Figure, error) {
	return func(s *System, pages []corpus.Page) ([]Figure, error) {
		test, err := divide("pairs", pages)
		if err != nil {
			return nil, err
		}
		known, questioned := test.divide(0)
		t, enrolled := newPairTally(), s.describe(known)
		s.comparePairs(t, s.describe(questioned), func(int) []described { return enrolled }, nil)
		return t.balanced(), nil
	}
}

func allPairs(s *System, pages []corpus.Page) ([]Figure, error) {
	t := newPairTally()
	s.compareEachOther(t, s.describe(pages), nil)
	return t.balanced(), nil
}

// pairsOfWills fits the background and the calibration anew on the other open
// sets, since the shipped ones know the wills.
func (d Data) pairsOfWills(s *System, wills []corpus.Page) ([]Figure, error) {
	var others []corpus.Page
	for _, set := range []string{"ahawp-paragraphs", "csafe", "manuscript-hands"} {
		pages, err := d.read(set, "writer")
		if err != nil {
			return nil, err
		}
		others = append(others, where(pages, func(p corpus.Page) bool { return !strings.HasPrefix(p.Label, "poilus") })...)
	}
	population, err := knownPages(s.describe(others))
	if err != nil {
		return nil, err
	}
	without := *s
	if without.recogniser, err = s.recogniser.WithPopulation(population); err != nil {
		return nil, err
	}
	return allPairs(&without, wills)
}

// unfamiliar judges all pairs with the shipped background alone. Then each half
// of the manuscripts is in turn the population for the pairs of the other half.
func unfamiliar(s *System, pages []corpus.Page) ([]Figure, error) {
	alone, helped := newPairTally(), newPairTally()
	s.compareEachOther(alone, s.describe(pages), nil)
	first, second := alternateLabels(pages)
	s.compareEachOther(helped, s.describe(first), samplesOf(s.describe(second)))
	s.compareEachOther(helped, s.describe(second), samplesOf(s.describe(first)))
	return []Figure{
		alone.two.figure("two manuscripts called same", hand.Same),
		alone.one.figure("one manuscript called different", hand.Different),
		helped.one.figure("with a population, one manuscript called same", hand.Same),
		helped.two.figure("with a population, two manuscripts called same", hand.Same),
	}, nil
}
