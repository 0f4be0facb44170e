package kernel

import "slices"

// Inverse returns the inverse of a symmetric, positive definite matrix, by
// Gauss-Jordan elimination, which needs no pivoting there.
func Inverse(m Matrix) Matrix {
	m.Data = slices.Clone(m.Data)
	for p := range m.Rows {
		pivot := m.Row(p)
		factor := 1 / pivot[p]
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
