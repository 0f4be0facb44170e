package reduce

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// standardise centres each value and divides it by its standard deviation: that of the
// whole training set, or that within a label, which turns down what varies in one hand.
type standardise struct {
	Within bool `param:"within"`

	Mean  kernel.Matrix `weights:"mean,exact"`
	Gains kernel.Matrix `weights:"gains,exact"`
}

// StandardiseStage gives each value of a vector a mean of 0 and a variance of 1.
func StandardiseStage() stage.Definition {
	return stage.Define("standardise", "Centres each value and divides it by its standard deviation.", &standardise{})
}

func (s *standardise) Fit(data *stage.Data) error {
	vectors, classes, err := data.Vectors()
	if err != nil {
		return err
	}
	mean, _ := vectors.Centre()
	n := float32(vectors.Rows)
	total := columnSquares(vectors)
	squares := total
	if s.Within {
		means, _ := vectors.GroupMeans(classes, len(data.Labels))
		for i, class := range classes {
			kernel.AddScaled(vectors.Row(i), means.Row(class), -1)
		}
		squares = columnSquares(vectors)
	}
	s.Mean, s.Gains = kernel.RowMatrix(mean), kernel.NewMatrix(1, len(mean))
	for j, sum := range squares {
		// A share of the total stands in where labels have one sample each. A constant value is dropped.
		if rounding := 1e-11 * n * mean[j] * mean[j]; total[j] > rounding {
			s.Gains.Data[j] = squareRoot(n / max(sum, total[j]/100))
		}
	}
	return nil
}

func columnSquares(m kernel.Matrix) []float32 {
	squares := make([]float32, m.Cols)
	for i := range m.Rows {
		for j, v := range m.Row(i) {
			squares[j] += v * v
		}
	}
	return squares
}

func (s *standardise) Check() error {
	if len(s.Gains.Data) != len(s.Mean.Data) {
		return stage.ErrWeights
	}
	return nil
}

func (s *standardise) Apply(v stage.Vector) (stage.Vector, error) {
	if err := stage.CheckLength(len(v), len(s.Mean.Data)); err != nil {
		return nil, err
	}
	out := kernel.Difference(v, s.Mean.Data)
	for j, gain := range s.Gains.Data {
		out[j] *= gain
	}
	return out, nil
}
