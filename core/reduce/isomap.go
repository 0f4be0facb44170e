package reduce

import (
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// isomap keeps the lengths of the shortest paths from neighbour to neighbour (Tenenbaum and
// others, 2000). A new vector's paths begin at its nearest landmarks. Lengths are in units
// of the root mean square distance between two training samples.
type isomap struct {
	Dimensions int `param:"dimensions" range:"1,4096"`
	Neighbours int `param:"neighbours" range:"1,4096"`
	Landmarks  int `param:"landmarks" range:"3,4096"`

	Mean         kernel.Matrix `weights:"mean,exact"`
	Spread       kernel.Matrix `weights:"spread,exact"`
	Samples      kernel.Matrix `weights:"samples"`
	Paths        kernel.Matrix `weights:"paths"`
	Similarities kernel.Matrix `weights:"similarities,exact"`
	Axes         kernel.Matrix `weights:"axes"`
}

// IsomapStage lays vectors out by their distances along the training set.
func IsomapStage() stage.Definition {
	return stage.Define("isomap", "Lays vectors out by the shortest paths between neighbours.",
		&isomap{Dimensions: 32, Neighbours: 50, Landmarks: 800})
}

func (s *isomap) Fit(data *stage.Data) error {
	l, err := drawLandmarks(data, s.Landmarks)
	if err != nil {
		return err
	}
	s.Mean, s.Samples, s.Spread = l.mean, l.rows, kernel.RowMatrix([]float32{l.spread})
	graph := l.connect(l.neighbours(s.Neighbours))
	kernel.Scale(l.pairs.Data, 1/l.spread)
	kernel.SignedRoot(l.pairs.Data)
	s.Paths = kernel.NewMatrix(l.rows.Rows, l.rows.Rows)
	for i := range graph {
		shortestPaths(s.Paths.Row(i), graph, l.pairs, i)
	}
	gram := kernel.Matrix{Rows: len(graph), Cols: len(graph), Data: slices.Clone(s.Paths.Data)}
	lengthsToProducts(gram.Data)
	s.Similarities, s.Axes, err = kernelAxes(gram, s.Dimensions, 0)
	return err
}

// shortestPaths fills in the lengths from one node, by relaxing links until none shortens a path.
func shortestPaths(paths []float32, graph [][]int, lengths kernel.Matrix, from int) {
	for i := range paths {
		paths[i] = math.MaxFloat32
	}
	paths[from] = 0
	waiting := make([]bool, len(graph))
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		i := queue[0]
		waiting[i] = false
		for _, j := range graph[i] {
			if length := paths[i] + lengths.Row(i)[j]; length < paths[j] {
				paths[j] = length
				if !waiting[j] {
					queue, waiting[j] = append(queue, j), true
				}
			}
		}
	}
}

// lengthsToProducts gives the values that, once centred, are the dot products of points so far apart.
func lengthsToProducts(lengths []float32) {
	for i, length := range lengths {
		lengths[i] = -length * length / 2
	}
}

func (s *isomap) Check() error {
	if n := s.Samples.Rows; len(s.Mean.Data) != s.Samples.Cols || len(s.Similarities.Data) != n || s.Axes.Cols != n ||
		s.Paths.Rows != n || s.Paths.Cols != n || len(s.Spread.Data) != 1 || s.Spread.Data[0] <= 0 {
		return stage.ErrWeights
	}
	return nil
}

func (s *isomap) Apply(v stage.Vector) (stage.Vector, error) {
	if err := stage.CheckLength(len(v), s.Samples.Cols); err != nil {
		return nil, err
	}
	distances := kernel.Distances(kernel.Difference(v, s.Mean.Data), s.Samples)
	row := slices.Repeat([]float32{math.MaxFloat32}, s.Samples.Rows)
	for _, near := range kernel.Smallest(distances, s.Neighbours) {
		first := squareRoot(distances[near] / s.Spread.Data[0])
		for j, rest := range s.Paths.Row(near) {
			row[j] = min(row[j], first+rest)
		}
	}
	lengthsToProducts(row)
	centreSimilarities(row, s.Similarities)
	return kernel.MatMulT(kernel.RowMatrix(row), s.Axes).Data, nil
}
