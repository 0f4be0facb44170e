package classify

import (
	"fmt"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/stage"
)

// mostSVMSamples keeps the table of similarities between all samples within 1 GiB.
const mostSVMSamples = 16384

// svm holds one support vector machine for each label against the rest, and
// scores by the logistic function of their outputs.
//
// Vectors are centred, and measured in units of the mean squared distance between
// two training samples, so that C and Gamma mean the same for any descriptor.
type svm struct {
	Kernel string  `param:"kernel" oneof:"rbf,linear"`
	C      float64 `param:"c" range:"0.000001,1000000"`
	Gamma  float64 `param:"gamma" range:"0.000001,1000"`

	Mean    kernel.Matrix `weights:"mean,exact"`
	Spread  kernel.Matrix `weights:"spread,exact"`
	Vectors kernel.Matrix `weights:"vectors"` // the support vectors, or each label's normal if linear
	// Coefficients has a row for each label, and is empty if linear. A label's own
	// samples outweigh the others too far for eight bits.
	Coefficients kernel.Matrix `weights:"coefficients,exact"`
	Biases       kernel.Matrix `weights:"biases,exact"`
}

// SVMStage is the support vector classifier.
func SVMStage() stage.Definition {
	return stage.Define("svm", "Scores each label by a support vector machine against the rest, through a sigmoid.",
		&svm{Kernel: "rbf", C: 10, Gamma: 1})
}

func (s *svm) Fit(data *stage.Data) error {
	vectors, classes, err := data.Vectors()
	if err != nil {
		return err
	}
	if vectors.Rows > mostSVMSamples {
		return fmt.Errorf("%d samples are more than the %d that it can fit", vectors.Rows, mostSVMSamples)
	}
	mean, spread := vectors.Centre()
	s.Mean, s.Spread = kernel.RowMatrix(mean), kernel.RowMatrix([]float32{spread})
	var gram kernel.Matrix
	if s.Kernel == "linear" {
		gram = kernel.Gram(vectors)
		kernel.Scale(gram.Data, 1/spread)
	} else {
		gram = kernel.PairDistances(vectors)
		kernel.Decay(gram.Data, float32(s.Gamma)/spread)
	}

	coefficients := kernel.NewMatrix(len(data.Labels), vectors.Rows)
	s.Biases = kernel.NewMatrix(1, len(data.Labels))
	err = parallel.For(len(data.Labels), data.Jobs, func(class int) (err error) {
		s.Biases.Data[class], err = separate(coefficients.Row(class), gram, classes, class, float32(s.C))
		return err
	})
	if err != nil {
		return err
	}

	if s.Kernel == "linear" {
		kernel.Scale(coefficients.Data, 1/spread)
		s.Vectors = kernel.MatMul(coefficients, vectors)
		return nil
	}
	var support []int
	bySample := coefficients.T()
	for i := range bySample.Rows {
		if i == 0 || slices.ContainsFunc(bySample.Row(i), func(c float32) bool { return c != 0 }) {
			support = append(support, i)
		}
	}
	s.Vectors, s.Coefficients = vectors.Select(support), bySample.Select(support).T()
	return nil
}

func (s *svm) Check() error {
	labels := s.Vectors.Rows
	if s.Kernel != "linear" {
		labels = s.Coefficients.Rows
	}
	if len(s.Mean.Data) != s.Vectors.Cols || !isUnit(s.Spread) || len(s.Biases.Data) != labels ||
		s.Kernel != "linear" && s.Coefficients.Cols != s.Vectors.Rows {
		return stage.ErrWeights
	}
	return nil
}

func (s *svm) Apply(v stage.Vector) (stage.Scores, error) {
	if err := stage.CheckLength(len(v), s.Vectors.Cols); err != nil {
		return nil, err
	}
	input, weights := kernel.Difference(v, s.Mean.Data), s.Vectors
	if s.Kernel != "linear" {
		input, weights = kernel.Distances(input, s.Vectors), s.Coefficients
		kernel.Decay(input, float32(s.Gamma)/s.Spread.Data[0])
	}
	scores := make(stage.Scores, weights.Rows)
	for class, bias := range s.Biases.Data {
		scores[class] = float32(1 / (1 + math.Exp(-float64(kernel.Dot(input, weights.Row(class))+bias))))
	}
	return scores, nil
}
