package hand

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// merge joins the groups that hold two pages, whose members have this mean score with each other.
type merge struct {
	a, b  int
	score float32
}

// averageLinkage returns the merges that join all pages, by following chains of
// nearest neighbours, which takes quadratic time. It uses up the symmetric scores.
func averageLinkage(scores kernel.Matrix) []merge {
	gone := float32(math.Inf(-1))
	sizes := make([]float32, scores.Rows)
	for i := range sizes {
		sizes[i], scores.Row(i)[i] = 1, gone
	}
	var merges []merge
	var chain []int
	for len(merges) < scores.Rows-1 {
		if len(chain) == 0 {
			chain = append(chain, kernel.ArgMax(sizes))
		}
		a := chain[len(chain)-1]
		row := scores.Row(a)
		b := kernel.ArgMax(row)
		if len(chain) < 2 || row[b] > row[chain[len(chain)-2]] {
			chain = append(chain, b)
			continue
		}
		b, chain = chain[len(chain)-2], chain[:len(chain)-2]
		merges = append(merges, merge{a, b, row[b]})
		for i, other := range scores.Row(b) {
			row[i] = (sizes[a]*row[i] + sizes[b]*other) / (sizes[a] + sizes[b])
			scores.Row(i)[a], scores.Row(i)[b] = row[i], gone
		}
		sizes[a], sizes[b] = sizes[a]+sizes[b], 0
	}
	return merges
}

// cut makes the merges that score at least least, and numbers the groups from 1
// in the order of their first pages.
func cut(pages int, merges []merge, least float32) []int {
	leader := make([]int, pages)
	for i := range leader {
		leader[i] = i
	}
	for _, m := range merges {
		if m.score >= least {
			leader[m.b] = m.a
		}
	}
	groups, numbers := make([]int, pages), map[int]int{}
	for page := range groups {
		root := page
		for leader[root] != root {
			root = leader[root]
		}
		if numbers[root] == 0 {
			numbers[root] = len(numbers) + 1
		}
		groups[page] = numbers[root]
	}
	return groups
}
