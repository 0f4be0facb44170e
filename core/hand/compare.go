package hand

import (
	"cmp"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

// Comparison is the answer to "is this the same hand?".
type Comparison struct {
	// Log10LR is log₁₀ of how much likelier the likeness is from one hand than from two,
	// from -2 to 2. It is 0 where a reason rules out a verdict.
	Log10LR float64  `json:"log10_lr"`
	Verdict Verdict  `json:"verdict"`
	Reasons []Reason `json:"reasons,omitempty"`
	// Similarity is the cosine of the questioned page with the known ones, after what
	// the population shares is taken out. Own has that of each known page with the others.
	Similarity float32   `json:"similarity"`
	Own        []float32 `json:"own,omitempty"`
}

// Compare judges a questioned page against one or more pages known to be in one
// hand. The user's population, which may be empty, joins the model's. Any of its
// pages that seem to be in either hand are left out, so it may be a whole collection.
func (r *Recogniser) Compare(questioned Sample, known, population []Sample) Comparison {
	q, pages := r.population.traitOf(questioned), r.population.traits(known)
	if r.population != nil && len(population) > 0 {
		s := r.population.surroundings(q, pool(pages), r.population.traits(population))
		q = s.relate(q)
		for i := range pages {
			pages[i] = s.relate(pages[i])
		}
	}
	k := pool(pages)
	l := likenessOf(q, k)
	c := Comparison{Verdict: Unsure, Similarity: l.cosine, Reasons: r.obstacles(questioned, known, max(q.familiarity, k.familiarity))}
	for i := 0; i < len(pages) && len(pages) > 1; i++ {
		c.Own = append(c.Own, likenessOf(pages[i], pool(slices.Concat(pages[:i], pages[i+1:]))).cosine)
	}
	if len(c.Reasons) > 0 {
		return c
	}
	c.Log10LR = float64(min(max(r.population.log10Ratio(l, verdictSlack), -strongest), strongest))
	if c.Log10LR >= decisive {
		c.Verdict = Same
	} else if c.Log10LR <= -decisive {
		c.Verdict = Different
	}
	return c
}

// obstacles returns the reasons against any verdict. A doubt about the known pages
// counts only if it holds for most of them.
func (r *Recogniser) obstacles(questioned Sample, known []Sample, familiarity float32) []Reason {
	if r.population == nil {
		return []Reason{Uncalibrated}
	}
	reasons, doubted := questioned.Doubts(), map[Reason]int{}
	for _, k := range known {
		for _, reason := range k.Doubts() {
			if doubted[reason]++; 2*doubted[reason] > len(known) && !slices.Contains(reasons, reason) {
				reasons = append(reasons, reason)
			}
		}
	}
	if familiarity < leastFamiliarity && len(reasons) == 0 {
		reasons = append(reasons, Unfamiliar)
	}
	return reasons
}

// surroundings are a user's pages in other hands than the two being compared.
type surroundings struct {
	pages   kernel.Matrix
	inverse kernel.Matrix
}

// surroundings picks, of the user's pages, those most like a and b that are in neither hand.
func (p *population) surroundings(a, b trait, pages []trait) surroundings {
	const most, ridge = 100, 0.4 // the ridge is about a trait's squared length
	type candidate struct {
		trait
		cosine float32
	}
	var others []candidate
	for _, t := range pages {
		toA, toB := likenessOf(a, t), likenessOf(b, t)
		if max(p.log10Ratio(toA, verdictSlack), p.log10Ratio(toB, verdictSlack)) < decisive {
			others = append(others, candidate{t, toA.cosine + toB.cosine})
		}
	}
	slices.SortStableFunc(others, func(x, y candidate) int { return cmp.Compare(y.cosine, x.cosine) })
	s := surroundings{pages: kernel.NewMatrix(min(most, len(others)), len(a.vector))}
	for i := range s.pages.Rows {
		copy(s.pages.Row(i), others[i].vector)
	}
	s.inverse = kernel.RidgeInverse(kernel.Gram(s.pages), ridge)
	return s
}

// relate takes out of a trait what the surrounding pages can explain of it, by
// ridge regression. If they explain much, the page is of a familiar kind.
func (s surroundings) relate(t trait) trait {
	const fewest = 5 // pages that make a population
	if s.pages.Rows == 0 {
		return t
	}
	explained := kernel.MatMul(kernel.MatMul(kernel.MatMulT(kernel.RowMatrix(t.vector), s.pages), s.inverse), s.pages).Data
	if s.pages.Rows >= fewest {
		t.familiarity = max(t.familiarity, sqrt(max(kernel.Dot(explained, t.vector), 0))/t.signal())
	}
	t.vector = kernel.Difference(t.vector, explained)
	return t
}
