package reduce

import (
	"math"
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/kernel"
)

// Kohonen returns the k nodes of a self-organising map of the rows of points, trained in
// batches (Kohonen, 2001). The nodes lie row by row on a grid ⌈√k⌉ wide, on which
// neighbours are alike.
func Kohonen(points kernel.Matrix, k int, rng *rand.Rand) kernel.Matrix {
	const rounds, lastRadius = 30, 0.25
	side := int(math.Ceil(math.Sqrt(float64(k))))
	nodes, pull := kernel.NewMatrix(k, points.Cols), kernel.NewMatrix(k, k)
	for i := range k {
		copy(nodes.Row(i), points.Row(rng.IntN(points.Rows)))
	}
	falloff := make([]float32, side)
	for round := range rounds {
		// Each node moves to a mean of all points, weighted by how near on the grid their
		// own nodes are. What is near shrinks from half the grid to the node alone.
		radius := lastRadius * math.Pow(float64(side)/2/lastRadius, 1-float64(round)/(rounds-1))
		for d := range falloff {
			if falloff[d] = 0; float64(d) <= 5*radius {
				falloff[d] = float32(math.Exp(-float64(d*d) / (2 * radius * radius)))
			}
		}
		means, counts := points.GroupMeans(Nearest(points, nodes), k)
		totals := make([]float32, k)
		for i := range k {
			for j, count := range counts {
				down, across := i/side-j/side, i%side-j%side
				pull.Row(i)[j] = count * falloff[max(down, -down)] * falloff[max(across, -across)]
				totals[i] += pull.Row(i)[j]
			}
		}
		moved := kernel.MatMul(pull, means)
		for i, total := range totals {
			if total > 0 {
				kernel.Scale(moved.Row(i), 1/total)
				copy(nodes.Row(i), moved.Row(i))
			}
		}
	}
	return nodes
}
