package kernel

import "slices"

// Centre subtracts the mean row from every row, in place. It returns that mean,
// and the mean squared distance between two rows drawn at random, or 1 if all are equal.
func (m Matrix) Centre() (mean []float32, spread float32) {
	mean = m.MeanRow()
	for i := range m.Rows {
		AddScaled(m.Row(i), mean, -1)
		spread += 2 * Dot(m.Row(i), m.Row(i)) / float32(m.Rows)
	}
	if rounding := 1e-11 * Dot(mean, mean); spread <= rounding {
		spread = 1
	}
	return mean, spread
}

// Select copies the given rows, in the order given.
func (m Matrix) Select(rows []int) Matrix {
	chosen := NewMatrix(len(rows), m.Cols)
	for i, row := range rows {
		copy(chosen.Row(i), m.Row(row))
	}
	return chosen
}

// Difference returns a - b.
func Difference(a, b []float32) []float32 {
	difference := slices.Clone(a)
	AddScaled(difference, b, -1)
	return difference
}

// Smallest returns the indices of the k smallest values of v, or of all if there
// are fewer, smallest first. Of equal values the earlier comes first.
func Smallest(v []float32, k int) []int {
	best := make([]int, 0, min(k, len(v))+1)
	for i, x := range v {
		at := len(best)
		for at > 0 && x < v[best[at-1]] {
			at--
		}
		if at < k {
			best = slices.Insert(best, at, i)[:min(k, len(best)+1)]
		}
	}
	return best
}

// GroupMeans returns the mean of each group's rows, or zeros if it has none, and how
// many it has. Row i belongs to group of[i].
func (m Matrix) GroupMeans(of []int, groups int) (means Matrix, counts []float32) {
	means, counts = NewMatrix(groups, m.Cols), make([]float32, groups)
	for _, group := range of {
		counts[group]++
	}
	for i, group := range of {
		AddScaled(means.Row(group), m.Row(i), 1/counts[group])
	}
	return means, counts
}
