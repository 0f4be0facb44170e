package classify

import (
	"cmp"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// nearest scores a label by the closeness of its nearest sample. With K above 1
// the votes of the K nearest samples come first, and closeness only orders equal votes.
type nearest struct {
	K        int    `param:"k" range:"1,1000"`
	Distance string `param:"distance" oneof:"euclidean,manhattan,chi-square,cosine"`

	Samples kernel.Matrix `weights:"samples"`      // label by label
	Counts  kernel.Matrix `weights:"counts,exact"` // of each label's samples
	Unit    kernel.Matrix `weights:"unit,exact"`   // the distance whose closeness is one half

	classes []int // of each sample
}

// NearestStage is the nearest-neighbour and k-NN classifier.
func NearestStage() stage.Definition {
	return stage.Define("nearest", "Scores each label by its nearest training sample, or by the votes of the k nearest.",
		&nearest{K: 1, Distance: "euclidean"})
}

func (s *nearest) Fit(data *stage.Data) error {
	vectors, classes, err := data.Vectors()
	if err != nil {
		return err
	}
	order := make([]int, len(classes))
	s.Counts = kernel.NewMatrix(1, len(data.Labels))
	for i, class := range classes {
		order[i] = i
		s.Counts.Data[class]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(classes[a], classes[b]) })
	s.Samples = vectors.Select(order)
	s.Unit = typicalDistance(s.Samples, metric(s.Distance))
	return nil
}

func (s *nearest) Check() error {
	if s.Samples.Rows == 0 || !isUnit(s.Unit) {
		return stage.ErrWeights
	}
	s.classes = nil
	for class, count := range s.Counts.Data {
		if !(count >= 0 && count <= float32(s.Samples.Rows-len(s.classes))) {
			return stage.ErrWeights
		}
		s.classes = append(s.classes, slices.Repeat([]int{class}, int(count))...)
	}
	if len(s.classes) != s.Samples.Rows {
		return stage.ErrWeights
	}
	return nil
}

func (s *nearest) Apply(v stage.Vector) (stage.Scores, error) {
	if err := stage.CheckLength(len(v), s.Samples.Cols); err != nil {
		return nil, err
	}
	scores, distances, measure := make(stage.Scores, len(s.Counts.Data)), make([]float32, s.Samples.Rows), metric(s.Distance)
	for i, class := range s.classes {
		distances[i] = measure(v, s.Samples.Row(i))
		scores[class] = max(scores[class], closeness(distances[i], s.Unit))
	}
	if s.K > 1 {
		for _, i := range kernel.Smallest(distances, s.K) {
			scores[s.classes[i]]++
		}
		kernel.Scale(scores, 1/float32(s.K+1))
	}
	return scores, nil
}

func metric(name string) func(a, b []float32) float32 {
	switch name {
	case "manhattan":
		return kernel.Manhattan
	case "chi-square":
		return kernel.ChiSquare
	case "cosine":
		return func(a, b []float32) float32 {
			lengths := root(kernel.Dot(a, a)) * root(kernel.Dot(b, b))
			if lengths == 0 {
				return 1
			}
			return max(0, 1-kernel.Dot(a, b)/lengths)
		}
	}
	return func(a, b []float32) float32 { return root(kernel.SquaredDistance(a, b)) }
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// typicalDistance is the mean distance from the rows to their mean, or 1 if they are all equal.
func typicalDistance(rows kernel.Matrix, measure func(a, b []float32) float32) kernel.Matrix {
	var unit float32
	mean := rows.MeanRow()
	for i := range rows.Rows {
		unit += measure(rows.Row(i), mean) / float32(rows.Rows)
	}
	return kernel.RowMatrix([]float32{cmp.Or(unit, 1)})
}

func isUnit(unit kernel.Matrix) bool { return len(unit.Data) == 1 && unit.Data[0] > 0 }

// closeness falls from 1 as a distance grows, and keeps far samples in order.
func closeness(distance float32, unit kernel.Matrix) float32 { return 1 / (1 + distance/unit.Data[0]) }
