package measure

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// An ANOVA tests whether several recognisers differ at all.
type ANOVA struct {
	F       float64 `json:"f"`
	Between int     `json:"df_between"`
	Within  int     `json:"df_within"`
	P       float64 `json:"p"`
}

// A Paired test says whether two recognisers differ on the same pages.
type Paired struct {
	// A and B are positions in the list of recognisers.
	A int `json:"a"`
	B int `json:"b"`
	// OnlyA and OnlyB count the pages that one had right and the other wrong.
	OnlyA int `json:"only_a"`
	OnlyB int `json:"only_b"`
	// P is McNemar's exact two-sided p, and Holm is P allowing for the number of pairs.
	P    float64 `json:"p"`
	Holm float64 `json:"p_holm"`
}

// AnalyseVariance is the repeated-measures ANOVA of rates[recogniser][class].
// Every recogniser meets the same classes, so their difficulty is taken out of
// the error. It needs two recognisers and two classes, and gives nil otherwise.
func AnalyseVariance(rates [][]float64) *ANOVA {
	if len(rates) < 2 || len(rates[0]) < 2 {
		return nil
	}
	k, n := len(rates), len(rates[0])
	byRecogniser, byClass := make([]float64, k), make([]float64, n)
	for i, row := range rates {
		byRecogniser[i] = stat.Mean(row, nil)
		for j, v := range row {
			byClass[j] += v / float64(k)
		}
	}
	grand := stat.Mean(byRecogniser, nil)
	effect, residual := 0.0, 0.0
	for i, row := range rates {
		shift := byRecogniser[i] - grand
		for j, v := range row {
			left := v - byClass[j] - shift
			effect += shift * shift
			residual += left * left
		}
	}
	a := &ANOVA{Between: k - 1, Within: (k - 1) * (n - 1), P: 1}
	// Below this a sum of squares is rounding; as a floor it keeps F finite for JSON.
	const noise = 1e-12
	if effect > noise {
		a.F = effect / float64(a.Between) / (max(residual, noise) / float64(a.Within))
		a.P = distuv.F{D1: float64(a.Between), D2: float64(a.Within)}.Survival(a.F)
	}
	return a
}

// ComparePairs tests every two recognisers, given their answers to the same
// pages in the same order.
func ComparePairs(answers [][]Answer) []Paired {
	var pairs []Paired
	for a := range answers {
		for b := a + 1; b < len(answers); b++ {
			pair := Paired{A: a, B: b}
			for i := range answers[a] {
				switch first, second := answers[a][i].Right(), answers[b][i].Right(); {
				case first && !second:
					pair.OnlyA++
				case second && !first:
					pair.OnlyB++
				}
			}
			pair.P = mcNemar(pair.OnlyA, pair.OnlyB)
			pairs = append(pairs, pair)
		}
	}
	adjustByHolm(pairs)
	return pairs
}

func mcNemar(onlyA, onlyB int) float64 {
	if onlyA == onlyB {
		return 1
	}
	return min(1, 2*distuv.Binomial{N: float64(onlyA + onlyB), P: 0.5}.CDF(float64(min(onlyA, onlyB))))
}

func adjustByHolm(pairs []Paired) {
	order := make([]*Paired, len(pairs))
	for i := range pairs {
		order[i] = &pairs[i]
	}
	slices.SortFunc(order, func(a, b *Paired) int { return cmp.Compare(a.P, b.P) })
	floor := 0.0
	for i, pair := range order {
		floor = max(floor, min(1, pair.P*float64(len(order)-i)))
		pair.Holm = floor
	}
}
