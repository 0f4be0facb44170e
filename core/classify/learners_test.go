package classify

import (
	_ "embed"
	"math/rand/v2"
	"testing"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

// gaussians holds three classes, and scikit-learn's probabilities for some queries.
//
//go:embed testdata/gaussians.json
var gaussians []byte

type scorer interface {
	stagetest.Learner
	Apply(stage.Vector) (stage.Scores, error)
}

func TestLDAAndNaiveBayesAgreeWithScikitLearn(t *testing.T) {
	want := stagetest.Tables(gaussians)
	for name, s := range map[string]scorer{"lda": &lda{Dimensions: 4, Shrink: 0.2, Temperature: 1}, "bayes": &naiveBayes{Smoothing: 0.3}} {
		stagetest.Fit(t, s, stagetest.Vectors(want["samples"], want["classes"].Data))
		stagetest.Near(t, name, stagetest.ApplyRows(t, s.Apply, want["queries"]).Data, want[name].Data, 1e-3)
	}
}

func TestHiddenLayersLearnExclusiveOrAndSoftmaxALine(t *testing.T) {
	rng, points := rand.New(rand.NewPCG(1, 1)), kernel.NewMatrix(400, 2)
	exclusive, linear := make([]float32, points.Rows), make([]float32, points.Rows)
	for i := range points.Rows {
		x, y := i%2, i/2%2
		copy(points.Row(i), []float32{float32(4*x-2) + rng.Float32() - .5, float32(4*y-2) + rng.Float32() - .5})
		exclusive[i], linear[i] = float32(x^y), float32(x+2*y)
	}
	for s, classes := range map[scorer][]float32{
		&mlp{Hidden: 32, Epochs: 30, Dropout: 0.1}: exclusive, &elm{Hidden: 64, Ridge: 0.01}: exclusive, &mlp{Epochs: 300}: linear,
	} {
		stagetest.Fit(t, s, stagetest.Vectors(points.Slice(0, 300), classes))
		scores := stagetest.ApplyRows(t, s.Apply, points.Slice(300, 400))
		for i, class := range classes[300:] {
			if got := kernel.ArgMax(scores.Row(i)); got != int(class) {
				t.Fatalf("%T gives %v class %d, want %v", s, points.Row(300+i), got, class)
			}
		}
	}
}

func TestSoftmaxOfScoresUndoesTheSigmoid(t *testing.T) {
	got, _ := (&shareOdds{Temperature: 1}).Apply(stage.Scores{0.5, 0.75, 0.8})
	stagetest.Near(t, "odds of 1, 3 and 4", got, []float32{.125, .375, .5}, 1e-6)
}

func TestRulesVoteAsInTheThesis(t *testing.T) {
	// Table 5.7 of Korichi's thesis: three rules choose the second label, two the third and one the first.
	got, _ := (&voteRules{}).Apply(stage.Many[stage.Scores]{{0, .8, .2}, {.6, 0, .4}, {.5, .4, .1}})
	if got[1] <= got[2] || got[2] <= got[0] {
		t.Errorf("votes = %v", got)
	}
}

func TestCombinersLearnWhichBranchToTrust(t *testing.T) {
	// Two branches are mildly right, and one is surely wrong: of the fixed rules only the median holds.
	var samples []stage.Sample
	for i := range 60 {
		right, wrong := stage.Scores{.2, .2, .2}, stage.Scores{.001, .001, .001}
		right[i%3], wrong[(i+1)%3] = .6, .998
		samples = append(samples, stage.Sample{Value: stage.Parts{right, right, wrong}, Class: i % 3, Page: i})
	}
	for _, s := range []interface {
		stagetest.Learner
		Apply(stage.Many[stage.Scores]) (stage.Scores, error)
	}{&combiner{By: "mlp", Hidden: 32}, &combiner{By: "elm", Hidden: 32}, &bestRules{Count: 1}} {
		stagetest.Fit(t, s, stage.DataOf([]string{"a", "b", "c"}, samples, 1))
		for _, sample := range samples[:3] {
			if got, err := s.Apply(stage.As[stage.Many[stage.Scores]](sample.Value)); err != nil || kernel.ArgMax(got) != sample.Class {
				t.Errorf("%T gives %v, %v for class %d", s, got, err, sample.Class)
			}
		}
	}
}
