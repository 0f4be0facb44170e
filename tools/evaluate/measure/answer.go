// Package measure turns a recogniser's answers into figures: rates with their
// intervals, curves, and tests between recognisers. It knows nothing of images
// or models, and imports only gonum.
package measure

import (
	"cmp"
	"slices"
)

// A Candidate is one label that a recogniser weighed; higher scores are better.
type Candidate struct {
	Label string
	Score float64
}

// An Answer is what a recogniser said of one test page.
type Answer struct {
	// Truth is the page's real label.
	Truth string
	// Ranking holds every label that the recogniser knew, best first. It is
	// empty where the page was refused, which counts as a miss.
	Ranking []Candidate
	// Precision is the average precision of the search for this page.
	Precision float64
}

// NewAnswer ranks the candidates in place. Ties keep their order, so that a
// recogniser which scores everything alike does no better than chance. With
// one right label the average precision is the reciprocal of its rank.
func NewAnswer(truth string, candidates []Candidate) Answer {
	return Answer{Truth: truth, Ranking: candidates, Precision: AveragePrecision(truth, candidates)}
}

// Rank is the place of the right label, from 1, or 0 where it has none.
func (a Answer) Rank() int {
	return 1 + slices.IndexFunc(a.Ranking, func(c Candidate) bool { return c.Label == a.Truth })
}

// Said is the best label, or "" for a refused page.
func (a Answer) Said() string {
	if len(a.Ranking) == 0 {
		return ""
	}
	return a.Ranking[0].Label
}

// Right reports whether the best label is the real one.
func (a Answer) Right() bool { return a.Rank() == 1 }

// AveragePrecision sorts found in place, best first, and gives the mean of the
// precision at each candidate labelled truth, or 0 where there is none.
func AveragePrecision(truth string, found []Candidate) float64 {
	slices.SortStableFunc(found, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
	hits, sum := 0.0, 0.0
	for i, c := range found {
		if c.Label == truth {
			hits++
			sum += hits / float64(i+1)
		}
	}
	return share(sum, hits)
}

// share is part/whole, and 0 of nothing.
func share[T int | float64](part, whole T) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
