package classify

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// elm is an extreme learning machine (Huang and others, 2006): a random hidden layer,
// here of rectifiers, and an output layer solved by ridge regression.
type elm struct {
	Hidden int     `param:"hidden" range:"1,8192"`
	Ridge  float64 `param:"ridge" range:"0.0001,1000"` // as a share of a hidden unit's energy

	Mean    kernel.Matrix `weights:"mean,exact"`
	Inputs  kernel.Matrix `weights:"inputs"`
	Biases  kernel.Matrix `weights:"biases,exact"`
	Outputs kernel.Matrix `weights:"outputs"`
}

// ELMStage is the extreme learning machine.
func ELMStage() stage.Definition {
	return stage.Define("elm", "Scores each label by ridge regression on a random hidden layer.", &elm{Hidden: 2000, Ridge: 0.1})
}

func (s *elm) Fit(data *stage.Data) error {
	vectors, classes, err := data.Vectors()
	if err != nil {
		return err
	}
	mean, spread := vectors.Centre()
	s.Mean, s.Inputs, s.Biases = kernel.RowMatrix(mean), kernel.NewMatrix(vectors.Cols, s.Hidden), kernel.NewMatrix(1, s.Hidden)
	// Two levels lose nothing in eight bits, and the output layer depends on their exact values.
	for i := range s.Inputs.Data {
		s.Inputs.Data[i] = float32(2*data.Rand.IntN(2)-1) / root(spread/2)
	}
	for i := range s.Biases.Data {
		s.Biases.Data[i] = float32(2*data.Rand.Float64() - 1)
	}
	hidden := s.activate(vectors)
	sums, counts := hidden.GroupMeans(classes, len(data.Labels))
	for class, count := range counts {
		kernel.Scale(sums.Row(class), count)
	}
	ridge := float32(s.Ridge) * max(1, kernel.Dot(hidden.Data, hidden.Data)/float32(s.Hidden))
	s.Outputs = kernel.MatMul(sums, kernel.RidgeInverse(kernel.TMatMul(hidden, hidden), ridge))
	return nil
}

func (s *elm) activate(centred kernel.Matrix) kernel.Matrix {
	hidden := kernel.MatMul(centred, s.Inputs)
	for i := range hidden.Rows {
		kernel.AddScaled(hidden.Row(i), s.Biases.Data, 1)
	}
	kernel.Rectify(hidden.Data)
	return hidden
}

func (s *elm) Check() error {
	if len(s.Mean.Data) != s.Inputs.Rows || s.Inputs.Cols != s.Hidden || len(s.Biases.Data) != s.Hidden || s.Outputs.Cols != s.Hidden {
		return stage.ErrWeights
	}
	return nil
}

func (s *elm) Apply(v stage.Vector) (stage.Scores, error) {
	if err := stage.CheckLength(len(v), s.Inputs.Rows); err != nil {
		return nil, err
	}
	// The outputs aim at 0 and 1, so a lead of a twentieth is already telling.
	const temperature = 0.05
	hidden := s.activate(kernel.RowMatrix(kernel.Difference(v, s.Mean.Data)))
	return probabilities(kernel.MatMulT(hidden, s.Outputs).Data, temperature), nil
}
