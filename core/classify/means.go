package classify

import (
	"cmp"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// nearestMean scores a label by the closeness of the mean of its samples.
//
// The weighted distance divides each difference by the label's own standard deviation
// (Ubul and others, 2012). A few samples give a poor one, so it is drawn towards
// that of all labels, as if the label had Prior more samples of the usual spread.
type nearestMean struct {
	Distance string  `param:"distance" oneof:"euclidean,weighted,manhattan,chi-square,cosine"`
	Prior    float64 `param:"prior" range:"0,1000000"`

	Means   kernel.Matrix `weights:"means"`
	Weights kernel.Matrix `weights:"weights,exact"` // 1/σ, for the weighted distance only
	Counts  kernel.Matrix `weights:"counts,exact"`
	Unit    kernel.Matrix `weights:"unit,exact"`
}

// NearestMeanStage is the Euclidean and the weighted Euclidean distance classifier.
func NearestMeanStage() stage.Definition {
	return stage.Define("nearest-mean", "Scores each label by the distance to the mean of its training samples.",
		&nearestMean{Distance: "euclidean", Prior: 30})
}

func (s *nearestMean) Fit(data *stage.Data) error {
	vectors, classes, err := data.Vectors()
	if err != nil {
		return err
	}
	means, counts := vectors.GroupMeans(classes, len(data.Labels))
	s.Means, s.Counts = means, kernel.RowMatrix(counts)
	s.Unit = typicalDistance(vectors, metric(s.Distance))
	if s.Distance == "weighted" {
		s.fitWeights(vectors, classes)
	}
	return nil
}

func (s *nearestMean) fitWeights(vectors kernel.Matrix, classes []int) {
	squares, pooled := kernel.NewMatrix(s.Means.Rows, vectors.Cols), make([]float32, vectors.Cols)
	for i, class := range classes {
		for j, d := range kernel.Difference(vectors.Row(i), s.Means.Row(class)) {
			squares.Row(class)[j] += d * d
			pooled[j] += d * d / float32(len(classes))
		}
	}
	// A share of the whole set's variance stands in where labels do not vary at all.
	const share = 1e-6
	floor := make([]float32, vectors.Cols)
	vectors.Centre()
	for i := range vectors.Rows {
		for j, d := range vectors.Row(i) {
			floor[j] += share * d * d / float32(vectors.Rows)
		}
	}
	prior := float32(s.Prior)
	s.Weights = squares
	for class, count := range s.Counts.Data {
		for j, sum := range squares.Row(class) {
			variance := (sum + prior*pooled[j]) / max(1, count+prior)
			s.Weights.Row(class)[j] = 1 / root(cmp.Or(max(variance, floor[j]), 1))
		}
	}
	s.Unit.Data[0] = root(float32(vectors.Cols))
}

func (s *nearestMean) Check() error {
	if len(s.Counts.Data) != s.Means.Rows || !isUnit(s.Unit) ||
		s.Distance == "weighted" && (s.Weights.Rows != s.Means.Rows || s.Weights.Cols != s.Means.Cols) {
		return stage.ErrWeights
	}
	return nil
}

func (s *nearestMean) Apply(v stage.Vector) (stage.Scores, error) {
	if err := stage.CheckLength(len(v), s.Means.Cols); err != nil {
		return nil, err
	}
	scores := make(stage.Scores, s.Means.Rows)
	for class, count := range s.Counts.Data {
		if count > 0 {
			scores[class] = closeness(s.distance(v, class), s.Unit)
		}
	}
	return scores, nil
}

func (s *nearestMean) distance(v []float32, class int) float32 {
	if s.Distance != "weighted" {
		return metric(s.Distance)(v, s.Means.Row(class))
	}
	var sum float32
	mean := s.Means.Row(class)
	for j, weight := range s.Weights.Row(class) {
		d := (v[j] - mean[j]) * weight
		sum += d * d
	}
	return root(sum)
}
