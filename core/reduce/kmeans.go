package reduce

import (
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/kernel"
)

// Nearest returns, for each row of points, the index of the nearest row of centres.
func Nearest(points, centres kernel.Matrix) []int {
	const batch = 256 // keeps the scores in cache
	// The nearest centre has the largest p·c - |c|²/2.
	columns, offsets := centres.T(), make([]float32, centres.Rows)
	for k := range offsets {
		offsets[k] = -kernel.Dot(centres.Row(k), centres.Row(k)) / 2
	}
	nearest, buffer := make([]int, points.Rows), kernel.NewMatrix(min(batch, points.Rows), centres.Rows)
	for lo := 0; lo < points.Rows; lo += batch {
		scores := buffer.Slice(0, min(batch, points.Rows-lo))
		for i := range scores.Rows {
			copy(scores.Row(i), offsets)
		}
		kernel.MulAdd(scores.View(), points.Slice(lo, lo+scores.Rows).View(), columns.View())
		for i := range scores.Rows {
			nearest[lo+i] = kernel.ArgMax(scores.Row(i))
		}
	}
	return nearest
}

// KMeans returns k centres for the rows of points, by Lloyd's algorithm from a
// k-means++ start (Arthur and Vassilvitskii, 2007). With fewer than k distinct
// points, some centres repeat.
func KMeans(points kernel.Matrix, k int, rng *rand.Rand) kernel.Matrix {
	const rounds = 25
	centres := seedCentres(points, k, rng)
	for range rounds {
		sums, counts := kernel.NewMatrix(k, points.Cols), make([]int, k)
		for i, c := range Nearest(points, centres) {
			kernel.AddScaled(sums.Row(c), points.Row(i), 1)
			counts[c]++
		}
		for c, count := range counts {
			if count > 0 {
				kernel.Scale(sums.Row(c), 1/float32(count))
				copy(centres.Row(c), sums.Row(c))
			}
		}
	}
	return centres
}

// seedCentres draws each centre with odds in proportion to the squared distance
// from those before, among enough candidates to give every cluster some.
func seedCentres(points kernel.Matrix, k int, rng *rand.Rand) kernel.Matrix {
	const candidatesPerCentre = 32
	candidates := rng.Perm(points.Rows)[:min(points.Rows, candidatesPerCentre*k)]
	centres, distances, chosen := kernel.NewMatrix(k, points.Cols), make([]float32, len(candidates)), 0
	for c := range k {
		copy(centres.Row(c), points.Row(candidates[chosen]))
		var total float32
		for i, p := range candidates {
			if d := kernel.SquaredDistance(points.Row(p), centres.Row(c)); c == 0 || d < distances[i] {
				distances[i] = d
			}
			total += distances[i]
		}
		left := rng.Float32() * total
		for chosen = 0; chosen+1 < len(candidates) && left >= distances[chosen]; chosen++ {
			left -= distances[chosen]
		}
	}
	return centres
}
