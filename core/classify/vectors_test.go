package classify

import (
	_ "embed"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

// Values from scikit-learn 1.9: SVC(C=10, gamma=1).decision_function for each class
// against the rest, on vectors scaled as svm scales them; each class's least
// pairwise_distances; the votes of KNeighborsClassifier(5); and the distances to
// NearestCentroid's centroids, with "seuclidean" for the weighted one.
//
//go:embed testdata/scikit-learn.json
var scikitLearnJSON []byte

var scikitLearn = stagetest.Tables(scikitLearnJSON)

// scoreQueries fits a classifier on the reference set and scores its queries.
func scoreQueries(t *testing.T, s scorer) []float32 {
	t.Helper()
	stagetest.Fit(t, s, stagetest.Vectors(scikitLearn["train"], scikitLearn["classes"].Data))
	if _, err := s.Apply(stage.Vector{1}); err == nil {
		t.Errorf("%T accepts a vector of another length", s)
	}
	return stagetest.ApplyRows(t, s.Apply, scikitLearn["queries"]).Data
}

func toDistances(scores []float32, unit kernel.Matrix) []float32 {
	for i, score := range scores {
		scores[i] = (1/score - 1) * unit.Data[0]
	}
	return scores
}

func TestSVMMatchesScikitLearn(t *testing.T) {
	for _, name := range []string{"rbf", "linear"} {
		outputs := scoreQueries(t, &svm{Kernel: name, C: 10, Gamma: 1})
		for i, score := range outputs {
			outputs[i] = float32(math.Log(float64(score / (1 - score))))
		}
		stagetest.Near(t, name, outputs, scikitLearn["svm "+name].Data, 0.01)
	}
}

func TestNearestMatchesScikitLearn(t *testing.T) {
	for _, name := range []string{"euclidean", "manhattan", "chi-square", "cosine"} {
		s := &nearest{K: 1, Distance: name}
		scores := scoreQueries(t, s)
		stagetest.Near(t, name, toDistances(scores, s.Unit), scikitLearn["nearest "+name].Data, 1e-4)
	}
	votes := scoreQueries(t, &nearest{K: 5, Distance: "euclidean"})
	for i, score := range votes {
		votes[i] = float32(int(score * 6))
	}
	stagetest.Near(t, "votes", votes, scikitLearn["votes"].Data, 0)
}

func TestNearestMeanMatchesScikitLearn(t *testing.T) {
	for _, name := range []string{"euclidean", "weighted"} {
		s := &nearestMean{Distance: name}
		scores := scoreQueries(t, s)
		stagetest.Near(t, name, toDistances(scores, s.Unit), scikitLearn["mean "+name].Data, 1e-4)
	}
}

// Small whole numbers give equal samples, constant columns, lone samples and labels without any.
func TestDegenerateSetsGiveScoresFromZeroToOne(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		n, small := rapid.IntRange(1, 8).Draw(r, "n"), rapid.SampledFrom([]float32{0, 1, 3})
		rows := kernel.Matrix{Rows: n, Cols: 2, Data: rapid.SliceOfN(small, 2*n, 2*n).Draw(r, "rows")}
		classes := rapid.SliceOfN(small, n, n).Draw(r, "classes")
		for _, s := range []scorer{
			&svm{Kernel: "rbf", C: 10, Gamma: 1}, &svm{Kernel: "linear", C: 10},
			&nearest{K: 3, Distance: "cosine"}, &nearest{K: 1, Distance: "chi-square"},
			&nearestMean{Distance: "weighted"}, &nearestMean{Distance: "euclidean"},
		} {
			stagetest.Fit(t, s, stagetest.Vectors(rows, classes))
			scores, err := s.Apply(stage.Vector{1, 2})
			if err != nil || !(slices.Min(scores) >= 0 && slices.Max(scores) <= 1) ||
				!slices.Contains(classes, float32(kernel.ArgMax(scores))) {
				r.Fatalf("%+v gives %v, %v", s, scores, err)
			}
		}
	})
}
