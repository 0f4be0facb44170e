package kernel

import "math"

// AdamRates are the factors of one update by Adam.
type AdamRates struct {
	Gradient      float32 // scales the gradient first
	First, Second float32 // how much of each moment is kept: β₁ and β₂
	Step          float32 // the learning rate, corrected for the moments' bias
}

const (
	adamEpsilon = 1e-8
	// Added to each gradient, it keeps a dead unit's moments out of the slow denormal numbers.
	adamTrickle = 1e-15
)

// Adam updates the two moments from a gradient, and moves the values against it.
func Adam(values, first, second, gradient []float32, r AdamRates) {
	n := len(values)
	adam(values, first[:n], second[:n], gradient[:n], r)
}

var adam = adamPlain

func adamPlain(values, first, second, gradient []float32, r AdamRates) {
	for i, g := range gradient {
		g = g*r.Gradient + adamTrickle
		first[i] = r.First*first[i] + (1-r.First)*g
		second[i] = r.Second*second[i] + (1-r.Second)*g*g
		values[i] -= r.Step * first[i] / (float32(math.Sqrt(float64(second[i]))) + adamEpsilon)
	}
}
