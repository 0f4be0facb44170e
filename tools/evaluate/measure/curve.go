package measure

import (
	"slices"
)

// Errors are the two error rates, from 0 to 1, at one threshold.
type Errors struct {
	FalseAccept, FalseReject float64
}

// Claims takes every candidate of every answer as a claim "this page has that
// label", and gives the scores of the true claims and of the false ones.
func Claims(answers []Answer) (genuine, impostor []float64) {
	for _, a := range answers {
		for _, c := range a.Ranking {
			if c.Label == a.Truth {
				genuine = append(genuine, c.Score)
			} else {
				impostor = append(impostor, c.Score)
			}
		}
	}
	return genuine, impostor
}

// ErrorCurve gives the corners of the ROC and DET curves, from accepting every
// claim to accepting none. It sorts both arguments in place.
func ErrorCurve(genuine, impostor []float64) []Errors {
	if len(genuine) == 0 || len(impostor) == 0 {
		return nil
	}
	slices.Sort(genuine)
	slices.Sort(impostor)
	curve := []Errors{{FalseAccept: 1}}
	rejected, refused := 0, 0
	corner := func() {
		curve = append(curve, Errors{1 - share(refused, len(impostor)), share(rejected, len(genuine))})
	}
	for _, threshold := range slices.Compact(slices.Clone(genuine)) {
		for refused < len(impostor) && impostor[refused] < threshold {
			refused++
		}
		corner()
		for refused < len(impostor) && impostor[refused] == threshold {
			refused++
		}
		for rejected < len(genuine) && genuine[rejected] == threshold {
			rejected++
		}
		corner()
	}
	return slices.Compact(append(curve, Errors{FalseReject: 1}))
}

// equalErrorRate is where the curve's two rates cross.
func equalErrorRate(curve []Errors) float64 {
	i := slices.IndexFunc(curve, func(e Errors) bool { return e.FalseReject >= e.FalseAccept })
	a, b := curve[i-1], curve[i]
	before, after := a.FalseAccept-a.FalseReject, b.FalseReject-b.FalseAccept
	return a.FalseReject + (b.FalseReject-a.FalseReject)*before/(before+after)
}
