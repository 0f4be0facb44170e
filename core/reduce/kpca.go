package reduce

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// kpca is kernel PCA with a Gaussian kernel (Schölkopf and others, 1998). Gamma is
// in units of the mean squared distance between two training samples.
type kpca struct {
	Dimensions int     `param:"dimensions" range:"1,4096"`
	Gamma      float64 `param:"gamma" range:"0.001,1000"`
	Whiten     float64 `param:"whiten" range:"0,1"` // the power of its deviation that each component is divided by
	Landmarks  int     `param:"landmarks" range:"3,4096"`

	Mean         kernel.Matrix `weights:"mean,exact"`
	Spread       kernel.Matrix `weights:"spread,exact"`
	Samples      kernel.Matrix `weights:"samples"`
	Similarities kernel.Matrix `weights:"similarities,exact"` // each landmark's mean one
	Axes         kernel.Matrix `weights:"axes"`
}

// KPCAStage projects onto the principal axes of a Gaussian kernel's feature space.
func KPCAStage() stage.Definition {
	return stage.Define("kpca", "Projects onto the principal axes of a Gaussian kernel's feature space.",
		&kpca{Dimensions: 128, Gamma: 0.25, Landmarks: 800})
}

func (s *kpca) Fit(data *stage.Data) error {
	l, err := drawLandmarks(data, s.Landmarks)
	if err != nil {
		return err
	}
	s.Mean, s.Samples, s.Spread = l.mean, l.rows, kernel.RowMatrix([]float32{l.spread})
	kernel.Decay(l.pairs.Data, float32(s.Gamma)/l.spread)
	s.Similarities, s.Axes, err = kernelAxes(l.pairs, s.Dimensions, s.Whiten)
	return err
}

func (s *kpca) Check() error {
	if n := s.Samples.Rows; len(s.Mean.Data) != s.Samples.Cols || len(s.Similarities.Data) != n || s.Axes.Cols != n ||
		len(s.Spread.Data) != 1 || s.Spread.Data[0] <= 0 {
		return stage.ErrWeights
	}
	return nil
}

func (s *kpca) Apply(v stage.Vector) (stage.Vector, error) {
	if err := stage.CheckLength(len(v), s.Samples.Cols); err != nil {
		return nil, err
	}
	row := kernel.Distances(kernel.Difference(v, s.Mean.Data), s.Samples)
	kernel.Decay(row, float32(s.Gamma)/s.Spread.Data[0])
	centreSimilarities(row, s.Similarities)
	return kernel.MatMulT(kernel.RowMatrix(row), s.Axes).Data, nil
}
