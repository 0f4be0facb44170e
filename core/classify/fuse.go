package classify

import (
	"errors"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

type fuse struct {
	Rule string `param:"rule" oneof:"product,sum,min,max,mean,median,vote"`
}

// FuseStage combines the scores of a recipe's branches, or of a page's samples, by a fixed rule.
func FuseStage() stage.Definition {
	return stage.Define("fuse", "Combines the scores of branches, or of a page's samples, by a fixed rule.", &fuse{Rule: "mean"})
}

func (s *fuse) Apply(parts stage.Many[stage.Scores]) (stage.Scores, error) {
	return fuseBy(s.Rule, parts)
}

// fuseBy combines one or more sets of scores, label by label (Kittler and others, 1998).
//
// The rule is product, sum, min, max, mean, median or vote. The product is given as
// its n-th root, which ranks alike and does not underflow. A vote gives each set's
// best label one point, and the mean score orders equal votes.
func fuseBy(rule string, parts []stage.Scores) (stage.Scores, error) {
	for _, part := range parts {
		if len(part) != len(parts[0]) || len(part) == 0 {
			return nil, errors.New("the scores to fuse are not for the same labels")
		}
		if rule == "product" && slices.Min(part) < 0 {
			return nil, errors.New("the product rule needs scores that are not negative")
		}
	}
	byLabel := kernel.Stack(parts).T()
	fused := make(stage.Scores, byLabel.Rows)
	for label := range fused {
		fused[label] = combine(rule, byLabel.Row(label))
	}
	if rule == "vote" {
		// All the means together span less than one vote.
		lowest, span := min(0, slices.Min(fused)), max(1, slices.Max(fused))
		for label, mean := range fused {
			fused[label] = (mean - lowest) / (span - lowest) / 2
		}
		for _, part := range parts {
			fused[kernel.ArgMax(part)]++
		}
		kernel.Scale(fused, 1/(float32(len(parts))+0.5))
	}
	return fused, nil
}

// combine reduces one label's scores, which it may reorder.
func combine(rule string, scores []float32) float32 {
	n := len(scores)
	switch rule {
	case "min":
		return slices.Min(scores)
	case "max":
		return slices.Max(scores)
	case "median":
		slices.Sort(scores)
		return (scores[(n-1)/2] + scores[n/2]) / 2
	case "product":
		// A score that has underflowed to zero counts as the least there is, so that
		// the other sets still rank the labels.
		var logs float64
		for _, score := range scores {
			logs += math.Log(max(float64(score), math.SmallestNonzeroFloat32))
		}
		return float32(math.Exp(logs / float64(n)))
	}
	var sum float32
	for _, score := range scores {
		sum += score
	}
	if rule == "sum" {
		return sum
	}
	return sum / float32(n)
}
