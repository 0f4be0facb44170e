package classify

import (
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// naiveBayes takes each value as normal within each label, and independent of the others.
type naiveBayes struct {
	// Smoothing is the share of the mean variance that is added to every variance.
	Smoothing float64 `param:"smoothing" range:"0.000000001,1000"`

	Means  kernel.Matrix `weights:"means"`
	Scales kernel.Matrix `weights:"scales"` // 1/σ
	Priors kernel.Matrix `weights:"priors,exact"`

	biases []float32
}

// NaiveBayesStage is the Gaussian naive Bayes classifier.
func NaiveBayesStage() stage.Definition {
	return stage.Define("naive-bayes", "Gives each label's probability, taking the values as independent and normal.", &naiveBayes{Smoothing: 0.3})
}

func (s *naiveBayes) Fit(data *stage.Data) error {
	vectors, classes, err := data.Vectors()
	if err != nil {
		return err
	}
	mean, spread := vectors.Centre()
	var counts []float32
	s.Means, counts = vectors.GroupMeans(classes, len(data.Labels))
	for i, class := range classes {
		for j, d := range kernel.Difference(vectors.Row(i), s.Means.Row(class)) {
			vectors.Row(i)[j] = d * d
		}
	}
	s.Scales, _ = vectors.GroupMeans(classes, len(data.Labels))
	for i, variance := range s.Scales.Data {
		s.Scales.Data[i] = 1 / root(variance+float32(s.Smoothing)*spread/2/float32(vectors.Cols))
	}
	s.Priors = kernel.RowMatrix(counts)
	for class, count := range counts {
		kernel.AddScaled(s.Means.Row(class), mean, 1)
		counts[class] = logPrior(count)
	}
	return nil
}

func (s *naiveBayes) Check() error {
	if s.Means.Rows == 0 || s.Scales.Rows != s.Means.Rows || s.Scales.Cols != s.Means.Cols || len(s.Priors.Data) != s.Means.Rows {
		return stage.ErrWeights
	}
	s.biases = slices.Clone(s.Priors.Data)
	for i, scale := range s.Scales.Data {
		s.biases[i/s.Scales.Cols] += float32(math.Log(max(float64(scale), 1e-9)))
	}
	return nil
}

func (s *naiveBayes) Apply(v stage.Vector) (stage.Scores, error) {
	if err := stage.CheckLength(len(v), s.Means.Cols); err != nil {
		return nil, err
	}
	logs := slices.Clone(s.biases)
	for class := range logs {
		mean := s.Means.Row(class)
		for j, scale := range s.Scales.Row(class) {
			d := (v[j] - mean[j]) * scale
			logs[class] -= d * d / 2
		}
	}
	return probabilities(logs, 1), nil
}
