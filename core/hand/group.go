package hand

import "github.com/ductus-project/ductus/core/kernel"

// MaxGrouped is the most pages that a shell should group at once: time and memory
// grow with the square of their number.
const MaxGrouped = 10_000

// Tree holds every way to sort some pages by hand, from one group to one a page.
type Tree struct {
	pages  int
	merges []merge
	least  float32 // the score at which groups join by default
}

// NewTree joins pages by average linkage on their likelihood ratios. Those are
// against the model's population, and not the pages' own: a folder that is all in
// one hand has nothing else in common, and would fall apart.
func (r *Recogniser) NewTree(samples []Sample) *Tree {
	traits, stacked := r.population.stackedTraits(samples)
	extents := make([]extent, len(samples))
	for i, t := range traits {
		extents[i] = t.extent()
	}
	if r.population == nil {
		return &Tree{len(samples), averageLinkage(standardScores(stacked)), decisive}
	}
	scores, alike := kernel.Gram(stacked), 0
	for i := range samples {
		for j, dot := range scores.Row(i)[:i] {
			ratio := r.population.log10Ratio(newLikeness(dot, extents[i], extents[j]), verdictSlack)
			scores.Row(i)[j], scores.Row(j)[i] = ratio, ratio
			if ratio >= decisive {
				alike++
			}
		}
	}
	// Where most pairs are in one hand, so probably is a doubtful one.
	prior := float32(2*alike) / float32(max(len(samples)*(len(samples)-1), 1))
	return &Tree{len(samples), averageLinkage(scores), decisive - prior}
}

// standardScores stands in for likelihood ratios where a model has no calibration:
// a cosine three standard deviations above the rest counts as decisive.
func standardScores(vectors kernel.Matrix) kernel.Matrix {
	const unusual = 3
	vectors.Centre()
	for i := range vectors.Rows {
		kernel.Normalise(vectors.Row(i))
	}
	scores := kernel.Gram(vectors)
	for i := range scores.Rows {
		scores.Row(i)[i] = 0
	}
	kernel.Scale(scores.Data, decisive*float32(scores.Rows)/(unusual*sqrt(kernel.Dot(scores.Data, scores.Data))+1e-9))
	return scores
}

// Cut returns each page's group, numbered from 1 in the order of their first pages.
// more runs from -1, for fewer groups, through 0, the default, to 1, for more.
func (t *Tree) Cut(more float64) []int {
	const reach = 2 // powers of ten, either way
	return cut(t.pages, t.merges, t.least+reach*float32(more))
}
