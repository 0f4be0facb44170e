package kernel

import "math"

// Manhattan returns the sum of |a[i]-b[i]|.
func Manhattan(a, b []float32) float32 {
	sameLength(len(a), len(b))
	return manhattan(a, b)
}

// ChiSquare returns the sum of (a[i]-b[i])²/(|a[i]|+|b[i]|), to which two zeros add nothing.
func ChiSquare(a, b []float32) float32 {
	sameLength(len(a), len(b))
	return chiSquare(a, b)
}

// Distances returns the squared distance from v to each row of m.
func Distances(v []float32, m Matrix) []float32 {
	distances := make([]float32, m.Rows)
	for i := range distances {
		distances[i] = SquaredDistance(v, m.Row(i))
	}
	return distances
}

// PairDistances returns the squared distances between all rows of m. It works
// from their dot products, so it is precise only for rows that have been centred.
func PairDistances(m Matrix) Matrix {
	pairs := Gram(m)
	lengths := make([]float32, m.Rows)
	for i := range lengths {
		lengths[i] = pairs.Row(i)[i]
	}
	for i := range m.Rows {
		row := pairs.Row(i)
		for j, product := range row {
			row[j] = max(0, lengths[i]+lengths[j]-2*product)
		}
	}
	return pairs
}

// Decay turns squared distances d into the Gaussian similarities exp(-gamma·d).
func Decay(distances []float32, gamma float32) {
	for i, d := range distances {
		distances[i] = float32(math.Exp(float64(-gamma * d)))
	}
}

// tiny keeps a quotient of zeros at zero.
const tiny = 1e-30

var (
	manhattan = manhattanPlain
	chiSquare = chiSquarePlain
)

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

func manhattanPlain(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += abs(x - b[i])
	}
	return sum
}

func chiSquarePlain(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += (x - b[i]) * (x - b[i]) / (abs(x) + abs(b[i]) + tiny)
	}
	return sum
}
