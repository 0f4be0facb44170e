package hand

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/netvlad"
	"github.com/ductus-project/ductus/core/stage"
)

// The names of a sample's measures. Galleries store them.
const (
	pointsMeasure     = "points"     // how many were described
	noiseMeasure      = "noise"      // 1 - the cosine of two interleaved halves of the page
	splitMeasure      = "split"      // the same for top and bottom, or left and right, over the noise
	repetitionMeasure = "repetition" // see repetition
)

func measureHalves(halves stage.Many[stage.Vector]) map[string]float32 {
	apart := func(a, b int) float32 { return max(1-kernel.Dot(halves[a], halves[b]), 1e-6) }
	noise := apart(netvlad.Falling, netvlad.Rising)
	return map[string]float32{
		noiseMeasure: noise,
		splitMeasure: max(apart(netvlad.Top, netvlad.Bottom), apart(netvlad.Left, netvlad.Right)) / noise,
	}
}

// Doubts returns what it is about a page itself that rules out a verdict.
func (s Sample) Doubts() (reasons []Reason) {
	// A line across a page has about 2,000 points. One page of one hand in a hundred
	// splits by more than 1.4, and most pages of two hands by more than 1.5.
	const fewestPoints, widestSplit, mostRepetition = 1200, 1.47, 0.3
	if points, ok := s.Measures[pointsMeasure]; ok && points < fewestPoints {
		reasons = append(reasons, LittleWriting)
	}
	if s.Measures[repetitionMeasure] > mostRepetition {
		reasons = append(reasons, Print)
	}
	if s.Measures[splitMeasure] > widestSplit {
		reasons = append(reasons, TwoHands)
	}
	return reasons
}
