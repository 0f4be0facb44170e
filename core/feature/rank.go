package feature

import (
	"cmp"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// tiedRanks replaces each value by its rank from 1, where equal values share the mean of theirs.
func tiedRanks(v []float32) []float32 {
	order := make([]int32, len(v))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(v[a], v[b]) })
	ranks := make([]float32, len(v))
	for first, end := 0, 1; first < len(order); first, end = end, end+1 {
		for end < len(order) && v[order[end]] == v[order[first]] {
			end++
		}
		for _, i := range order[first:end] {
			ranks[i] = float32(first+1+end) / 2
		}
	}
	return ranks
}

type tiedRank struct{}

// TiedRankStage keeps a few common codes from swamping a histogram (Korichi).
func TiedRankStage() stage.Definition {
	return stage.Define("tied-rank", "Replaces values by the roots of their ranks, and scales to unit length.", &tiedRank{})
}

func (*tiedRank) Apply(v stage.Vector) (stage.Vector, error) {
	ranks := tiedRanks(v)
	kernel.SignedRoot(ranks)
	kernel.Normalise(ranks)
	return ranks, nil
}
