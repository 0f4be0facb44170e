package reduce

import (
	"math"
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// FastICA returns the rotation whose rows give the most independent components of
// whitened samples. It is Hyvärinen's (1999) symmetric iteration on the kurtosis.
func FastICA(whitened kernel.Matrix, rng *rand.Rand) (kernel.Matrix, error) {
	const rounds, settled = 200, 1 - 1e-5
	rotation := kernel.NewMatrix(whitened.Cols, whitened.Cols)
	for i := range rotation.Data {
		rotation.Data[i] = float32(rng.NormFloat64())
	}
	rotation, err := nearestRotation(rotation)
	for round := 0; round < rounds && err == nil; round++ {
		cubes := kernel.MatMulT(whitened, rotation)
		for i, u := range cubes.Data {
			cubes.Data[i] = u * u * u / float32(whitened.Rows)
		}
		previous, next := rotation, kernel.TMatMul(cubes, whitened)
		kernel.AddScaled(next.Data, previous.Data, -3)
		if rotation, err = nearestRotation(next); err != nil {
			break
		}
		agreement := 1.0
		for i := range rotation.Rows {
			agreement = min(agreement, math.Abs(float64(kernel.Dot(rotation.Row(i), previous.Row(i)))))
		}
		if agreement > settled {
			break
		}
	}
	return rotation, err
}

// ica whitens the leading principal components and turns them to be independent.
type ica struct {
	Dimensions int `param:"dimensions" range:"1,256"`

	Mean kernel.Matrix `weights:"mean,exact"`
	Axes kernel.Matrix `weights:"axes"`
}

// ICAStage projects onto independent components of unit variance.
func ICAStage() stage.Definition {
	return stage.Define("ica", "Projects onto independent components (FastICA).", &ica{Dimensions: 42})
}

func (s *ica) Fit(data *stage.Data) error {
	vectors, _, err := data.Vectors()
	if err != nil {
		return err
	}
	components, err := PCA(vectors, s.Dimensions, data.Rand)
	if err != nil {
		return err
	}
	whiten := components.Projection(1)
	rotation, err := FastICA(whiten.Apply(vectors), data.Rand)
	s.Mean, s.Axes = kernel.RowMatrix(components.Mean), kernel.MatMulT(rotation, whiten.Weights)
	return err
}

func (s *ica) Check() error {
	if len(s.Mean.Data) != s.Axes.Cols {
		return stage.ErrWeights
	}
	return nil
}

func (s *ica) Apply(v stage.Vector) (stage.Vector, error) {
	if err := stage.CheckLength(len(v), s.Axes.Cols); err != nil {
		return nil, err
	}
	return kernel.MatMulT(kernel.RowMatrix(kernel.Difference(v, s.Mean.Data)), s.Axes).Data, nil
}
