package kernel

import "math"

// Likeliest is Softmax, to within 2%, of those values of v whose chances are more than
// about 1/400 of the best, in no set order. It uses the memory of room, which is as long as v.
func Likeliest(room []Share, v []float32) []Share {
	const negligible = 6 // the logarithm of those odds
	top, count := nearTop(room[:len(v)], v, negligible)
	var total float32
	shares := room[:count]
	for i, s := range shares {
		shares[i].Weight = odds[uint32(int32((top-v[s.Row])*oddsSteps))%uint32(len(odds))]
		total += shares[i].Weight
	}
	factor := 1 / total
	for i := range shares {
		shares[i].Weight *= factor
	}
	return shares
}

const oddsSteps = 64

// odds holds exp(-x) at the middle of each step of x.
var odds = func() (table [512]float32) {
	for i := range table {
		table[i] = float32(math.Exp(-(float64(i) + 0.5) / oddsSteps))
	}
	return table
}()

var nearTop = nearTopPlain

// nearTopPlain lists, as rows, the places of the values that fall short of the largest by less than within.
func nearTopPlain(room []Share, v []float32, within float32) (top float32, count int) {
	top = v[argMaxPlain(v)]
	for i, x := range v {
		if x > top-within {
			room[count].Row = int32(i)
			count++
		}
	}
	return top, count
}
