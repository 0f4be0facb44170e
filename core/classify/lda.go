package classify

import (
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/reduce"
	"github.com/ductus-project/ductus/core/stage"
)

// lda is linear discriminant analysis on the strongest principal components. Both maps
// are linear, so they are stored as one: a weight for each value and label.
type lda struct {
	Dimensions int `param:"dimensions" range:"1,4096"`
	// Shrink is the share of the covariance that is replaced by a sphere of the same size.
	Shrink float64 `param:"shrink" range:"0.000001,1"`
	// Temperature above 1 tempers the posteriors, which are far too sure in many dimensions.
	Temperature float64 `param:"temperature" range:"0.01,1000"`

	Weights kernel.Matrix `weights:"weights"`
	Mean    kernel.Matrix `weights:"mean,exact"`
	Biases  kernel.Matrix `weights:"biases,exact"`

	offsets []float32 // the biases for a vector that is not centred
}

// LDAStage is the linear discriminant classifier.
func LDAStage() stage.Definition {
	return stage.Define("lda", "Gives each label's probability by linear discriminant analysis, after PCA.",
		&lda{Dimensions: 600, Shrink: 0.05, Temperature: 1})
}

func (s *lda) Fit(data *stage.Data) error {
	var vectors reduce.Sparse
	var classes []int
	if err := data.Each(func(sample stage.Sample) error {
		classes = append(classes, sample.Class)
		return vectors.Append(sample.Value.(stage.Vector))
	}); err != nil {
		return err
	}
	axes, err := vectors.Axes(s.Dimensions, data.Jobs, data.Rand)
	if err != nil {
		return err
	}
	reduced := vectors.Project(axes, data.Jobs)
	means, counts := reduced.GroupMeans(classes, len(data.Labels))
	weights := kernel.MatMul(means, kernel.Inverse(s.covariance(reduced, means, classes)))
	s.Biases = kernel.NewMatrix(1, len(counts))
	for class, count := range counts {
		s.Biases.Data[class] = logPrior(count) - kernel.Dot(weights.Row(class), means.Row(class))/2
	}
	s.Weights, s.Mean = kernel.MatMul(weights, axes).T(), kernel.RowMatrix(vectors.Mean())
	return nil
}

// covariance gives the shrunk covariance of the samples about their labels' means.
func (s *lda) covariance(samples, means kernel.Matrix, classes []int) kernel.Matrix {
	// A trace of the whole spread stands in where each label has one sample.
	floor := 1e-3 * kernel.Dot(samples.Data, samples.Data)
	for i, class := range classes {
		kernel.AddScaled(samples.Row(i), means.Row(class), -1)
	}
	sphere := max(floor, kernel.Dot(samples.Data, samples.Data)) / float32(len(samples.Data))
	covariance := kernel.TMatMul(samples, samples)
	kernel.Scale(covariance.Data, float32(1-s.Shrink)/float32(samples.Rows))
	for i := range covariance.Rows {
		covariance.Row(i)[i] += float32(s.Shrink) * sphere
	}
	return covariance
}

func (s *lda) Check() error {
	if s.Weights.Cols == 0 || len(s.Mean.Data) != s.Weights.Rows || len(s.Biases.Data) != s.Weights.Cols {
		return stage.ErrWeights
	}
	// Centring through the stored weights cancels most of the error of quantizing them.
	s.offsets = kernel.Difference(s.Biases.Data, kernel.MatMul(kernel.RowMatrix(s.Mean.Data), s.Weights).Data)
	return nil
}

func (s *lda) Apply(v stage.Vector) (stage.Scores, error) {
	if err := stage.CheckLength(len(v), s.Weights.Rows); err != nil {
		return nil, err
	}
	logs := slices.Clone(s.offsets)
	for i, value := range v {
		if value != 0 {
			kernel.AddScaled(logs, s.Weights.Row(i), value)
		}
	}
	return probabilities(logs, s.Temperature), nil
}
