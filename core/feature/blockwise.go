package feature

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

type blockHistograms struct {
	Size int `param:"size" range:"2,1024"`
	Step int `param:"step" range:"1,1024"`
}

// BlockHistogramsStage counts codes in squares about a step apart, spread evenly from edge to edge.
func BlockHistogramsStage() stage.Definition {
	return stage.Define("block-histograms", "Counts the codes in each square of a grid; a step below the size makes them overlap.",
		&blockHistograms{Size: 22, Step: 22})
}

func (s *blockHistograms) Apply(codes Codes) (stage.Many[stage.Vector], error) {
	if s.Size > min(codes.W, codes.H) {
		return nil, errors.New("the image is smaller than a block")
	}
	starts := func(length int) []int {
		gaps := (length - s.Size + s.Step/2) / s.Step
		all := make([]int, gaps+1)
		for i := range all {
			all[i] = i * (length - s.Size) / max(gaps, 1)
		}
		return all
	}
	var blocks []image.Rectangle
	for _, y := range starts(codes.H) {
		for _, x := range starts(codes.W) {
			blocks = append(blocks, image.Rect(x, y, x+s.Size, y+s.Size))
		}
	}
	return codes.Histograms(blocks)
}

// TiedRanks replaces each value by its rank from 1, where equal values share the mean of theirs.
func TiedRanks(v []float32) []float32 {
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
	ranks := TiedRanks(v)
	kernel.SignedRoot(ranks)
	kernel.Normalise(ranks)
	return ranks, nil
}
