// Package evaluate runs recipes and models on labelled pages and measures their
// answers. It holds the ways of dividing a set, and the project's named
// benchmarks. It imports core, corpus and measure.
package evaluate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/ductus-project/ductus/tools/corpus"
)

// A Test divides pages into rounds. Each round questions its own pages, and
// knows all the others.
type Test struct {
	Name string
	// Protocol says in words how the pages were divided.
	Protocol string

	pages []corpus.Page
	// round gives the round that questions each page, or never.
	round  []int
	rounds int
	// alone marks a test in which each round questions one page.
	alone bool
}

const never = -1

// Split questions some pages and knows others.
func Split(name string, known, questioned []corpus.Page) (Test, error) {
	known = distinct(known)
	t := Test{Name: name, pages: distinct(slices.Concat(known, questioned)), rounds: 1}
	t.round = make([]int, len(t.pages))
	for i := range known {
		t.round[i] = never
	}
	asked := len(t.pages) - len(known)
	t.Protocol = fmt.Sprintf("A given split: %d known pages, %d questioned.", len(known), asked)
	if len(known) == 0 {
		t.Protocol = fmt.Sprintf("%d questioned pages.", asked)
	}
	return t.checked(len(questioned) - asked)
}

// LeaveOneOut questions each page against all the others. A label's only page
// is not questioned, since no answer could be right.
func LeaveOneOut(name string, pages []corpus.Page) (Test, error) {
	t := Test{Name: name, pages: distinct(pages), alone: true}
	t.round = slices.Repeat([]int{never}, len(t.pages))
	members := indexBy(t.pages, label)
	for i, page := range t.pages {
		if len(members[page.Label]) > 1 {
			t.round[i] = t.rounds
			t.rounds++
		}
	}
	t.Protocol = fmt.Sprintf("Leave one out: %d of %d pages, each against all the others.", t.rounds, len(t.pages))
	return t.checked(len(pages) - len(t.pages))
}

// Folds divides the pages into k rounds, keeping together those that agree in
// the group column. Where that column is the label itself no round would know
// its own labels, so then, and with no column, each label is dealt over the rounds.
func Folds(name string, pages []corpus.Page, k int, group string, seed uint64) (Test, error) {
	if k < 2 {
		return Test{}, errors.New("there must be at least 2 folds")
	}
	t := Test{Name: name, pages: distinct(pages), rounds: k}
	t.round = slices.Repeat([]int{never}, len(t.pages))
	groupOf := func(p corpus.Page) string { return p.Columns[group] }
	rng := rand.New(rand.NewPCG(seed, 0))
	var err error
	if group != "" && slices.ContainsFunc(t.pages, func(p corpus.Page) bool { return groupOf(p) != p.Label }) {
		err = t.foldGroups(indexBy(t.pages, groupOf), group, rng)
	} else {
		err = t.dealLabels(rng)
	}
	if err != nil {
		return Test{}, err
	}
	return t.checked(len(pages) - len(t.pages))
}

func (t *Test) foldGroups(members map[string][]int, column string, rng *rand.Rand) error {
	if blank := members[""]; blank != nil {
		return fmt.Errorf("%s has no %q to group the folds by", t.pages[blank[0]].Name, column)
	}
	if len(members) < t.rounds {
		return fmt.Errorf("%d folds need as many values of %q, and the set has %d", t.rounds, column, len(members))
	}
	groups := shuffled(members, rng)
	slices.SortStableFunc(groups, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	sizes := make([]int, t.rounds)
	for _, group := range groups {
		smallest := slices.Index(sizes, slices.Min(sizes))
		sizes[smallest] += len(group)
		for _, i := range group {
			t.round[i] = smallest
		}
	}
	t.Protocol = fmt.Sprintf("%d folds of %d pages, with no %s in two folds.", t.rounds, len(t.pages), column)
	return nil
}

func (t *Test) dealLabels(rng *rand.Rand) error {
	dealt := 0
	for _, group := range shuffled(indexBy(t.pages, label), rng) {
		if len(group) == 1 {
			continue
		}
		for _, i := range rng.Perm(len(group)) {
			t.round[group[i]] = dealt % t.rounds
			dealt++
		}
	}
	if dealt < t.rounds {
		return fmt.Errorf("%d folds need as many pages that share a label with another, and the set has %d", t.rounds, dealt)
	}
	t.Protocol = fmt.Sprintf("%d folds of %d pages, with each label's pages dealt over the folds.", t.rounds, dealt)
	return nil
}

func (t Test) checked(repeats int) (Test, error) {
	if repeats > 0 {
		t.Protocol += fmt.Sprintf(" Left out as copies of other pages: %d.", repeats)
	}
	if !slices.Contains(t.round, 0) {
		return Test{}, fmt.Errorf("%s leaves no page to test on. %s", t.Name, t.Protocol)
	}
	return t, nil
}

// Pages gives every page of the test.
func (t Test) Pages() []corpus.Page { return t.pages }

// divide gives the pages that a round knows, and those that it questions.
func (t Test) divide(round int) (known, questioned []corpus.Page) {
	for i, page := range t.pages {
		if t.round[i] == round {
			questioned = append(questioned, page)
		} else {
			known = append(known, page)
		}
	}
	return known, questioned
}

// distinct drops copies of earlier pages, so that none is both known and questioned.
func distinct(pages []corpus.Page) []corpus.Page {
	seen := map[string]bool{}
	return where(pages, func(p corpus.Page) bool {
		repeat := p.Key != "" && seen[p.Key]
		seen[p.Key] = true
		return !repeat
	})
}

func where(pages []corpus.Page, keep func(corpus.Page) bool) []corpus.Page {
	var kept []corpus.Page
	for _, page := range pages {
		if keep(page) {
			kept = append(kept, page)
		}
	}
	return kept
}

func label(p corpus.Page) string { return p.Label }

func indexBy(pages []corpus.Page, key func(corpus.Page) string) map[string][]int {
	members := map[string][]int{}
	for i, page := range pages {
		members[key(page)] = append(members[key(page)], i)
	}
	return members
}

func shuffled(members map[string][]int, rng *rand.Rand) [][]int {
	keys := slices.Sorted(maps.Keys(members))
	groups := make([][]int, len(keys))
	for i, k := range rng.Perm(len(keys)) {
		groups[i] = members[keys[k]]
	}
	return groups
}
