package reduce

import (
	"cmp"
	"errors"

	"gonum.org/v1/gonum/floats"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// local is a layout of the landmarks that keeps some property of each one's neighbourhood.
// A new vector is placed at the same blend of its neighbours as describes it best in the input.
type local struct {
	Dimensions int     `param:"dimensions" range:"1,4096"`
	Neighbours int     `param:"neighbours" range:"1,4096"`
	Ridge      float64 `param:"ridge" range:"0.00001,10"` // steadies the blend, as a share of the neighbours' squared distances
	Landmarks  int     `param:"landmarks" range:"3,4096"`

	Mean    kernel.Matrix `weights:"mean,exact"`
	Samples kernel.Matrix `weights:"samples"`
	Places  kernel.Matrix `weights:"places"`

	method int
}

// The methods are named by number, not held as functions, so that a program which only applies them does not link them.
const (
	linearMethod = iota
	hessianMethod
	laplacianMethod
)

// LLEStage is locally linear embedding (Roweis and Saul, 2000).
func LLEStage() stage.Definition {
	return stage.Define("lle", "Lays vectors out so that each stays the same blend of its neighbours.",
		&local{Dimensions: 128, Neighbours: 30, Ridge: 0.001, Landmarks: 800, method: linearMethod})
}

// HessianLLEStage is Hessian eigenmaps (Donoho and Grimes, 2003). For d dimensions it
// needs more than d(d+3)/2 neighbours, and gives fewer dimensions if it has not got them.
func HessianLLEStage() stage.Definition {
	return stage.Define("hessian-lle", "Lays vectors out by the coordinates that bend least within neighbourhoods.",
		&local{Dimensions: 16, Neighbours: 153, Ridge: 0.001, Landmarks: 800, method: hessianMethod})
}

// LaplacianStage is Laplacian eigenmaps (Belkin and Niyogi, 2003), with a heat kernel
// as wide as the mean squared distance between neighbours.
func LaplacianStage() stage.Definition {
	return stage.Define("laplacian", "Lays vectors out so that neighbours stay close (Laplacian eigenmaps).",
		&local{Dimensions: 128, Neighbours: 30, Ridge: 0.001, Landmarks: 800, method: laplacianMethod})
}

func (s *local) Fit(data *stage.Data) error {
	l, err := drawLandmarks(data, s.Landmarks)
	if err != nil {
		return err
	}
	n, neighbours := l.rows.Rows, l.neighbours(s.Neighbours)
	dimensions := min(s.Dimensions, n-1)
	var c cost
	switch s.method {
	case linearMethod:
		c = blendCost(l, neighbours, s.Ridge)
	case laplacianMethod:
		c = heatCost(l, l.connect(neighbours))
	case hessianMethod:
		for dimensions*(dimensions+3)/2 >= len(neighbours[0]) {
			dimensions--
		}
		if dimensions == 0 {
			return errors.New("it needs at least 3 neighbours")
		}
		if c, err = hessianCost(l, neighbours, dimensions, data.Jobs); err != nil {
			return err
		}
	}
	// The least eigenvalues lie too close together for single precision.
	if _, err := diagonalise(c.form); err != nil {
		return err
	}
	s.Mean, s.Samples, s.Places = l.mean, l.rows, kernel.NewMatrix(n, dimensions)
	for i := range n {
		for j := range dimensions {
			s.Places.Row(i)[j] = float32(c.form.Data[i*n+j+1] * c.gains[i]) // the first is constant
		}
	}
	return nil
}

func (s *local) Check() error {
	if len(s.Mean.Data) != s.Samples.Cols || s.Places.Rows != s.Samples.Rows {
		return stage.ErrWeights
	}
	return nil
}

func (s *local) Apply(v stage.Vector) (stage.Vector, error) {
	if err := stage.CheckLength(len(v), s.Samples.Cols); err != nil {
		return nil, err
	}
	v = kernel.Difference(v, s.Mean.Data)
	near := kernel.Smallest(kernel.Distances(v, s.Samples), s.Neighbours)
	place := make(stage.Vector, s.Places.Cols)
	for i, weight := range blend(v, s.Samples.Select(near), s.Ridge) {
		kernel.AddScaled(place, s.Places.Row(near[i]), float32(weight))
	}
	return place, nil
}

// blend returns the weights, adding up to 1, by which the neighbours come closest to v. It changes neighbours.
func blend(v []float32, neighbours kernel.Matrix, ridge float64) []float64 {
	for i := range neighbours.Rows {
		kernel.AddScaled(neighbours.Row(i), v, -1)
	}
	trace := cmp.Or(kernel.Dot(neighbours.Data, neighbours.Data), 1)
	inverse, weights := kernel.RidgeInverse(kernel.Gram(neighbours), float32(ridge)*trace), make([]float64, neighbours.Rows)
	for i := range weights {
		for _, x := range inverse.Row(i) {
			weights[i] += float64(x)
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}
