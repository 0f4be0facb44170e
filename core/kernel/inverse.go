package kernel

import (
	"math"
	"slices"
)

// Inverse returns the inverse of a symmetric, positive definite matrix.
func Inverse(m Matrix) Matrix { return RidgeInverse(m, 0) }

// RidgeInverse returns the inverse of gram + ridge·I, where gram holds the dot
// products of some vectors. That sum is positive definite, so Gauss-Jordan
// elimination needs no pivoting.
func RidgeInverse(gram Matrix, ridge float32) Matrix {
	m := Matrix{gram.Rows, gram.Cols, slices.Clone(gram.Data)}
	for p := range m.Rows {
		pivot := m.Row(p)
		factor := 1 / (pivot[p] + ridge)
		pivot[p] = 1
		Scale(pivot, factor)
		for i := range m.Rows {
			if row := m.Row(i); i != p {
				factor, row[p] = -row[p], 0
				AddScaled(row, pivot, factor)
			}
		}
	}
	return m
}

// PartialCorrelations returns, from RidgeInverse's result, the correlation of each
// two vectors once the others have explained what they can of both. The diagonal is -1.
func PartialCorrelations(inverse Matrix) Matrix {
	scales, out := make([]float32, inverse.Rows), NewMatrix(inverse.Rows, inverse.Rows)
	for i := range scales {
		scales[i] = 1 / float32(math.Sqrt(float64(inverse.Row(i)[i])))
	}
	for i, scale := range scales {
		for j, v := range inverse.Row(i) {
			out.Row(i)[j] = -v * scale * scales[j]
		}
	}
	return out
}
