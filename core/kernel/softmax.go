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

// negligibleOdds is the logarithm of the odds against the likeliest at which Likeliest stops.
const negligibleOdds = 5

const oddsSteps = 64

// odds holds exp(-x) at the middle of each step of x.
var odds = func() (table [512]float32) {
	for i := range table {
		table[i] = float32(math.Exp(-(float64(i) + 0.5) / oddsSteps))
	}
	return table
}()

// Likeliest is Softmax, to within 2%, of the values of v whose chances are more than
// about 1/150 of the best. It uses the memory of room, which is as long as v.
func Likeliest(room []Share, v []float32) []Share {
	top, kept := largest(v), 0
	least := top - negligibleOdds
	for i, x := range v {
		// Which are kept cannot be foreseen, so each is written, and no branch is taken.
		room[kept].Row = int32(i)
		kept += int(math.Float32bits(least-x) >> 31)
	}
	var total float32
	room = room[:kept]
	for i, s := range room {
		room[i].Weight = odds[int32((top-v[s.Row])*oddsSteps)&511]
		total += room[i].Weight
	}
	factor := 1 / total
	for i := range room {
		room[i].Weight *= factor
	}
	return room
}

var largest = largestPlain

func largestPlain(v []float32) float32 { return v[argMaxPlain(v)] }
