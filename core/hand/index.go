package hand

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

// Known is a page whose writer is known.
type Known struct {
	Writer string
	Sample
}

// Identification is the answer to "who wrote this?".
type Identification struct {
	Matches []Candidate `json:"matches"` // best first
	Verdict Verdict     `json:"verdict"`
	Reasons []Reason    `json:"reasons,omitempty"`
}

// Candidate is a known writer, with how well a page fits them.
type Candidate struct {
	Writer string  `json:"writer"`
	Score  float32 `json:"score"`
	Page   int     `json:"-"` // the place among the known pages of the writer's most alike one
}

// Index searches known pages. It is safe for concurrent use.
type Index struct {
	known   []Known
	mean    []float32
	vectors kernel.Matrix
	inverse kernel.Matrix
}

// NewIndex prepares known pages, which r must have described, for searching.
func (r *Recogniser) NewIndex(known []Known) (*Index, error) {
	if len(known) == 0 {
		return nil, errors.New("there are no known pages")
	}
	x := &Index{known: known, vectors: kernel.NewMatrix(len(known), len(known[0].Vector))}
	for i, k := range known {
		copy(x.vectors.Row(i), k.Vector)
	}
	x.mean = x.vectors.MeanRow()
	kernel.Scale(x.mean, float32(len(known)-1)/float32(len(known)))
	for i := range known {
		kernel.AddScaled(x.vectors.Row(i), x.mean, -1)
		kernel.Normalise(x.vectors.Row(i))
	}
	x.inverse = kernel.RidgeInverse(kernel.MatMulT(x.vectors, x.vectors), 1)
	return x, nil
}

// Scores returns how well a sample fits each known page, in their order.
func (x *Index) Scores(s Sample) []float32 {
	q := kernel.Difference(s.Vector, x.mean)
	kernel.Normalise(q)
	scores := kernel.MatMulT(kernel.MatMulT(kernel.RowMatrix(q), x.vectors), x.inverse).Data
	for i := range scores {
		row := x.inverse.Row(i)
		scores[i] /= float32(math.Sqrt(float64(row[i] - kernel.Dot(row, row))))
	}
	return scores
}

// Mutual returns, in row i, how well known page i fits each of the others.
func (x *Index) Mutual() kernel.Matrix {
	scores := kernel.NewMatrix(len(x.known), len(x.known))
	for i := range x.known {
		for j, v := range x.inverse.Row(i) {
			scores.Row(i)[j] = -v / float32(math.Sqrt(float64(x.inverse.Row(i)[i]*x.inverse.Row(j)[j])))
		}
	}
	return scores
}

// Identify ranks the known writers for a sample, and keeps the best top of them.
func (x *Index) Identify(s Sample, top int) Identification {
	scores, place := x.Scores(s), map[string]int{}
	var matches []Candidate
	var pages []float32
	for i, k := range x.known {
		w, ok := place[k.Writer]
		if !ok {
			w, place[k.Writer] = len(matches), len(matches)
			matches, pages = append(matches, Candidate{Writer: k.Writer, Page: i}), append(pages, 0)
		}
		pages[w]++
		if matches[w].Score += (scores[i] - matches[w].Score) / pages[w]; scores[i] > scores[matches[w].Page] {
			matches[w].Page = i
		}
	}
	slices.SortStableFunc(matches, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
	return Identification{matches[:min(max(top, 1), len(matches))], Unsure, []Reason{Uncalibrated}}
}
