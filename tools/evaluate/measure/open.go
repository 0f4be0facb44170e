package measure

import (
	"math"
	"slices"
)

// NamedAmongStrangers is the rate of known writers' pages that are named
// rightly, at the lowest threshold on the best score that names at most the
// given share of the strangers' pages.
func NamedAmongStrangers(known, strangers []Answer, allowed float64) Rate {
	var best []float64
	for _, a := range strangers {
		if len(a.Ranking) > 0 {
			best = append(best, a.Ranking[0].Score)
		}
	}
	slices.Sort(best)
	threshold := math.Inf(-1)
	if highestRefused := len(best) - 1 - int(allowed*float64(len(strangers))); highestRefused >= 0 {
		threshold = best[highestRefused]
	}
	named := 0
	for _, a := range known {
		if a.Right() && a.Ranking[0].Score > threshold {
			named++
		}
	}
	return NewRate(named, len(known))
}

// PairwiseF1 scores a grouping, from 0 to 1, by the pairs of pages that it
// puts together, against the pairs that share a label.
func PairwiseF1(labels []string, groups []int) float64 {
	type cell struct {
		label string
		group int
	}
	byLabel, byGroup, byBoth := map[string]int{}, map[int]int{}, map[cell]int{}
	truePairs, foundPairs, rightPairs := 0, 0, 0
	for i, label := range labels {
		both := cell{label, groups[i]}
		truePairs += byLabel[label]
		foundPairs += byGroup[groups[i]]
		rightPairs += byBoth[both]
		byLabel[label]++
		byGroup[groups[i]]++
		byBoth[both]++
	}
	if truePairs+foundPairs == 0 {
		return 1
	}
	return share(2*rightPairs, truePairs+foundPairs)
}
