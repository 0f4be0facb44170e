package evaluate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/tools/corpus"
	"github.com/ductus-project/ductus/tools/evaluate/measure"
)

// A Trial is a benchmark of a hand model's verdicts, as compare, identify and
// group give them under their default settings.
type Trial struct {
	Name  string
	pages []corpus.Page
	judge func(*System, []corpus.Page) ([]Figure, error)
}

// A Figure is one number that a trial measures.
type Figure struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	// Of counts the pairs, searches or pages behind it.
	Of int `json:"of"`
}

// Verdicts are how one system did in one trial.
type Verdicts struct {
	Name    string   `json:"test"`
	System  string   `json:"system"`
	Figures []Figure `json:"figures"`
}

type trial struct {
	name, set, label string
	judge            func(*System, []corpus.Page) ([]Figure, error)
}

func (d Data) trials() []trial {
	return []trial{
		{"pairs", "icdar2013-wi", "writer", pairsOf(english)},
		{"pairs-iam", "iam", "writer", pairsOf(firstAgainstOthers)},
		{"pairs-arabic", "icfhr2012-arabic", "writer", pairsOf(arabic)},
		{"pairs-wills", "poilus-wills", "writer", d.pairsOfWills},
		{"unfamiliar", "manuscript-lines-arabic", "manuscript", unfamiliar},
		{"strangers", "icdar2013-wi", "writer", strangers},
		{"group", "icfhr2012-arabic", "writer", groupForty},
		{"group-wills", "poilus-wills", "writer", groupAll},
		{"group-one", "iam", "writer", groupOne},
	}
}

// Trials names the benchmarks of verdicts.
func Trials() []string {
	var names []string
	for _, t := range Data("").trials() {
		names = append(names, t.name)
	}
	return names
}

// Trial gives the named benchmark of verdicts.
func (d Data) Trial(name string) (Trial, error) {
	i := slices.Index(Trials(), name)
	if i < 0 {
		return Trial{}, fmt.Errorf("there is no benchmark called %q", name)
	}
	t := d.trials()[i]
	pages, err := d.read(t.set, t.label)
	return Trial{name, pages, t.judge}, err
}

// Judge puts a fitted hand model through a trial.
func (s *System) Judge(t Trial) (Verdicts, error) {
	if s.recipe != nil {
		return Verdicts{}, fmt.Errorf("%s judges a fitted model: train %s, and give it with --model", t.Name, s.Name)
	}
	err := s.prepare(nil)
	if err == nil && s.recogniser == nil {
		err = errors.New("a classifier gives no verdicts")
	}
	v := Verdicts{Name: t.Name, System: s.Name}
	if err == nil {
		v.Figures, err = t.judge(s, t.pages)
	}
	if err != nil {
		return v, fmt.Errorf("%s on %s: %w", s.Name, t.Name, err)
	}
	return v, nil
}

// A tally counts verdicts.
type tally map[hand.Verdict]int

func (t tally) total() (total int) {
	for _, count := range t {
		total += count
	}
	return total
}

func (t tally) percent(v hand.Verdict) float64 { return measure.NewRate(t[v], t.total()).Percent }

func (t tally) figure(name string, v hand.Verdict) Figure {
	return Figure{name + ", %", t.percent(v), t.total()}
}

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

// alternateLabels parts the pages of every other label, in sorted order, from the rest.
func alternateLabels(pages []corpus.Page) (first, second []corpus.Page) {
	labels := slices.Sorted(maps.Keys(indexBy(pages, label)))
	even := func(p corpus.Page) bool { return slices.Index(labels, p.Label)%2 == 0 }
	return where(pages, even), where(pages, func(p corpus.Page) bool { return !even(p) })
}

func samplesOf(pages []described) []hand.Sample {
	var samples []hand.Sample
	for _, page := range pages {
		if page.err == nil {
			samples = append(samples, page.sample)
		}
	}
	return samples
}
