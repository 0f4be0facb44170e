package evaluate

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ductus-project/ductus/core/hand"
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
