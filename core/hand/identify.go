package hand

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

// Identification is the answer to "who wrote this?".
type Identification struct {
	Matches []Candidate `json:"matches"` // best first
	Verdict Verdict     `json:"verdict"`
	Reasons []Reason    `json:"reasons,omitempty"`
}

// Candidate is a known writer, with how well a page fits them.
type Candidate struct {
	Writer string `json:"writer"`
	// Score is how far the fit stands above that of other hands, in standard deviations.
	Score float32 `json:"score"`
	Page  int     `json:"-"` // the place among the known pages of the writer's most alike one
}

// Identify ranks the known writers for a sample, and keeps the best top of them.
func (x *Index) Identify(s Sample, top int) Identification {
	f, q := x.fieldFor(s, top), x.recogniser.population.traitOf(s)
	shares := f.shares(q.vector)
	scores := x.scoreWriters(f, q, shares)
	kernel.Scale(scores, -1)
	order := ranking(scores)
	var id Identification
	for _, w := range order[:min(max(top, 1), len(order))] {
		best := slices.MaxFunc(f.writers[w], func(a, b int) int { return cmp.Compare(shares[a], shares[b]) })
		id.Matches = append(id.Matches, Candidate{x.known[f.pages[best]].Writer, -scores[w], f.pages[best]})
	}
	lead := float32(math.Inf(1))
	if len(order) > 1 {
		lead = scores[order[1]] - scores[order[0]]
	}
	id.Verdict, id.Reasons = x.judge(s, q, f, order[0], lead)
	return id
}

// ranking returns the places of some values, from the smallest up.
func ranking(values []float32) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(values[a], values[b]), a-b) })
	return order
}

// scoreWriters measures each writer against the others. Among few writers that means
// little, and the cosine against the model's population takes its place by degrees.
func (x *Index) scoreWriters(f *field, q trait, shares []float32) []float32 {
	const evenAt, cosineSpread, negligible = 8, 0.08, 0.05
	scores := make([]float32, len(f.writers))
	for w, pages := range f.writers {
		for _, i := range pages {
			scores[w] += shares[i] / f.spreads[w]
		}
	}
	rivals := slices.Sorted(slices.Values(scores))[:len(scores)-1]
	mean, spread := meanAndSpread(rivals)
	weight := float32(len(rivals)*len(rivals)) / float32(len(rivals)*len(rivals)+evenAt*evenAt)
	if 1-weight < negligible {
		weight = 1
	}
	for w := range scores {
		if scores[w] = weight * (scores[w] - mean) / spread; weight < 1 {
			scores[w] += (1 - weight) * likenessOf(q, pool(x.recogniser.population.traits(x.samples(f, w)))).cosine / cosineSpread
		}
	}
	return scores
}

// meanAndSpread counts in one more score of the usual size, since two or three may lie close by chance.
func meanAndSpread(scores []float32) (mean, spread float32) {
	const usual = 0.03
	n, squares := float32(len(scores)), float32(usual*usual)
	for _, s := range scores {
		mean += s / n
	}
	for _, s := range scores {
		squares += (s - mean) * (s - mean)
	}
	return mean, sqrt(squares / (n + 1))
}

// samples returns the pages of a writer in the field, or an even choice of them if they are many.
func (x *Index) samples(f *field, writer int) (samples []Sample) {
	const enough = 16
	pages := f.writers[writer]
	for i := range min(enough, len(pages)) {
		samples = append(samples, x.known[f.pages[pages[i*len(pages)/min(enough, len(pages))]]].Sample)
	}
	return samples
}

// judge gives the verdict on the best writer, whose score is lead above the next.
func (x *Index) judge(s Sample, q trait, f *field, writer int, lead float32) (Verdict, []Reason) {
	const (
		farBelow, clearLead, looseLead = 0.28, 1, 2
		ownPopulation                  = 10 // writers that make a gallery one
	)
	r, known := x.recogniser, x.samples(f, writer)
	k := pool(r.population.traits(known))
	familiarity := max(q.familiarity, k.familiarity)
	if x.writers >= ownPopulation {
		familiarity = 1
	}
	if reasons := r.obstacles(s, known, familiarity); len(reasons) > 0 {
		return Unsure, reasons
	}
	l := likenessOf(q, k)
	ratio, agreement := r.population.log10Ratio(l, verdictSlack), l.cosine/l.ceiling
	needed := neededAgreement(x.writers, l.ceiling)
	switch {
	case ratio >= decisive && agreement >= needed && lead < clearLead:
		return Unsure, []Reason{CloseRival}
	case ratio >= decisive && agreement >= needed:
		return Match, nil
	case ratio <= -decisive, ratio < 0 && agreement < needed-farBelow && lead < looseLead:
		return None, nil
	}
	return Unsure, nil
}

// neededAgreement is the share of its ceiling that a cosine must reach to name a
// writer. One hand reaches about 0.85. The best of many strangers reaches more
// than one stranger does, and more again where clear pages show up a look-alike.
func neededAgreement(writers int, ceiling float32) float32 {
	const forOne, perDecade, perCeiling, usualCeiling, most = 0.46, 0.115, 0.6, 0.45, 0.86
	return min(forOne+perDecade*float32(math.Log10(float64(writers)))+perCeiling*(ceiling-usualCeiling), most)
}
