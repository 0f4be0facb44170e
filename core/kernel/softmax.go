package kernel

import (
	"math"
	"slices"
)

// Softmax turns logarithms of odds into chances that add up to 1, in place.
func Softmax(v []float32) { softmax(v) }

var softmax = softmaxPlain

func softmaxPlain(v []float32) { scalePlain(v, 1/expPlain(v, slices.Max(v))) }

// expPlain replaces each x of v by exp(x - top), and returns their sum.
func expPlain(v []float32, top float32) (total float32) {
	for i, x := range v {
		v[i] = float32(math.Exp(float64(x - top)))
		total += v[i]
	}
	return total
}
