package reduce

import (
	"errors"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// The non-linear reductions decompose a table of all pairs of samples, in cubic time. They
// are therefore fitted on a bounded number of landmarks, and place every other vector among those.

// landmarks is a random part of a training set, centred.
type landmarks struct {
	mean, rows kernel.Matrix
	pairs      kernel.Matrix // squared distances
	spread     float32       // their mean
}

func drawLandmarks(data *stage.Data, most int) (landmarks, error) {
	rows, _, err := data.Vectors()
	if err != nil {
		return landmarks{}, err
	}
	if rows.Rows < 3 {
		return landmarks{}, errors.New("it needs at least 3 samples")
	}
	if rows.Rows > most {
		rows = rows.Select(data.Rand.Perm(rows.Rows)[:most])
	}
	mean, spread := rows.Centre()
	return landmarks{kernel.RowMatrix(mean), rows, kernel.PairDistances(rows), spread}, nil
}

// neighbours lists the k nearest other landmarks of each, nearest first.
func (l landmarks) neighbours(k int) [][]int {
	lists := make([][]int, l.rows.Rows)
	for i := range lists {
		others := slices.DeleteFunc(kernel.Smallest(l.pairs.Row(i), k+1), func(j int) bool { return j == i })
		lists[i] = others[:min(k, len(others))]
	}
	return lists
}

// connect adds to lists of neighbours the shortest links that make one graph of them,
// and then each link's reverse. A writer's pages easily form an island of their own.
func (l landmarks) connect(lists [][]int) [][]int {
	n := len(lists)
	graph := make([][]int, n)
	link := func(i, j int) {
		if !slices.Contains(graph[i], j) {
			graph[i], graph[j] = append(graph[i], j), append(graph[j], i)
		}
	}
	for i, list := range lists {
		for _, j := range list {
			link(i, j)
		}
	}
	// Prim's algorithm, in which the links that are already there cost nothing.
	costs, from := slices.Repeat([]float32{math.MaxFloat32}, n), make([]int, n)
	joined := make([]bool, n)
	for next, left := 0, n-1; left > 0; left-- {
		joined[next], costs[next] = true, float32(math.Inf(1))
		for j, d := range l.pairs.Row(next) {
			if !joined[j] && d < costs[j] {
				costs[j], from[j] = d, next
			}
		}
		for _, j := range graph[next] {
			if !joined[j] {
				costs[j], from[j] = -1, next
			}
		}
		next = kernel.Smallest(costs, 1)[0]
		link(from[next], next)
	}
	return graph
}

// kernelAxes centres a table of similarities in place, and returns the means of its columns
// and up to count axes. An axis times a centred row gives a principal component,
// divided by its standard deviation to the power of whiten.
func kernelAxes(gram kernel.Matrix, count int, whiten float64) (means, axes kernel.Matrix, err error) {
	means = kernel.RowMatrix(gram.MeanRow())
	for i := range gram.Rows {
		centreSimilarities(gram.Row(i), means)
	}
	values, vectors, err := eigen(gram)
	if err != nil {
		return means, axes, err
	}
	const rounding = 1e-6
	kept := 0
	for kept < min(count, len(values)) && values[kept] > rounding*max(1, values[0]) {
		variance := float64(values[kept]) / float64(gram.Rows)
		kernel.Scale(vectors.Row(kept), float32(1/math.Sqrt(float64(values[kept]))/math.Pow(variance, whiten/2)))
		kept++
	}
	if kept == 0 {
		return means, axes, errors.New("the samples are all alike")
	}
	return means, vectors.Slice(0, kept), nil
}

// centreSimilarities moves a vector's similarities to the landmarks to the centre of their feature space.
func centreSimilarities(row []float32, means kernel.Matrix) {
	kernel.AddScaled(row, means.Data, -1)
	var sum float64
	for _, v := range row {
		sum += float64(v)
	}
	for i := range row {
		row[i] -= float32(sum / float64(len(row)))
	}
}

func squareRoot(x float32) float32 { return float32(math.Sqrt(float64(x))) }
