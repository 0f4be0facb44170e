package netvlad

import (
	"math/rand/v2"
	"testing"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

// drawPage returns descriptors whose first four values lean the writer's way, and
// whose last four lean further, a new way on every page, as a pen would make them.
func drawPage(rng *rand.Rand, writer []float32) stage.Descriptors {
	d, pen := stage.Descriptors{Matrix: randomMatrix(rng, 300, 8)}, randomMatrix(rng, 1, 4).Data
	for i := range d.Rows {
		kernel.AddScaled(d.Row(i)[:4], writer, 0.7)
		kernel.AddScaled(d.Row(i)[4:], pen, 1.5)
		d.At = append(d.At, stage.Point{X: rng.Float32(), Y: rng.Float32()})
	}
	return d
}

func fitted(t *testing.T, rng *rand.Rand, steps int) *Pooling {
	t.Helper()
	const writers = 40
	var samples []stage.Sample
	traits := randomMatrix(rng, writers, 4)
	for i := range 3 * writers {
		samples = append(samples, stage.Sample{Value: drawPage(rng, traits.Row(i/3)), Class: i / 3})
	}
	s := defaults()
	s.Dimensions, s.Centres, s.Steps, s.Rate, s.Temperature, s.Labels, s.Points = 8, 4, steps, 0.02, 0.05, 16, 100
	stagetest.Fit(t, s, stage.DataOf(make([]string, writers), samples, 1))
	return s
}

func TestTrainingLearnsToIgnoreThePen(t *testing.T) {
	const writers = 30
	named := func(steps int) (right int) {
		rng := rand.New(rand.NewPCG(2, 2))
		s, traits := fitted(t, rng, steps), randomMatrix(rng, writers, 4)
		var vectors [2][writers]stage.Vector
		for i := range 2 * writers {
			vectors[i%2][i/2], _ = s.Apply(drawPage(rng, traits.Row(i/2)))
		}
		scores := kernel.MatMulT(kernel.Stack(vectors[0][:]), kernel.Stack(vectors[1][:]))
		for i := range writers {
			if kernel.ArgMax(scores.Row(i)) == i {
				right++
			}
		}
		return right
	}
	if before, after := named(0), named(150); after < before+writers/3 {
		t.Errorf("of %d new writers, %d are named before training and %d after", writers, before, after)
	}
}

func TestEvidenceAndHalvesAgreeWithTheVector(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	s, d := fitted(t, rng, 0), drawPage(rng, make([]float32, 4))
	vector, _ := s.Apply(d)
	direction := randomMatrix(rng, 1, len(vector)).Data
	parts, _ := s.Evidence(d.Matrix, direction)
	total := kernel.Matrix{Rows: len(parts), Cols: 1, Data: parts}.MeanRow()
	kernel.Scale(total, float32(len(parts)))
	stagetest.Near(t, "the sum of the evidence", total, []float32{kernel.Dot(vector, direction)}, 1e-4)

	all, _ := (*halves)(s).Apply(d)
	stagetest.Near(t, "the whole", all[Whole], vector, 1e-4)
	var upper []int
	for i, quarterOf := 0, quartering(d.At); i < d.Rows; i++ {
		if quarterOf(d.At[i]) < 2 {
			upper = append(upper, i)
		}
	}
	if len(upper) != d.Rows/2 {
		t.Errorf("the top has %d of %d points", len(upper), d.Rows)
	}
	top, _ := s.Apply(stage.Descriptors{Matrix: d.Select(upper)})
	stagetest.Near(t, "the top", all[Top], top, 1e-4)
}

func TestApplyingAgreesWithTraining(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	s, d := fitted(t, rng, 20), drawPage(rng, make([]float32, 4))
	vector, _ := s.Apply(d)
	for i := range d.Rows {
		kernel.AddScaled(d.Row(i), s.Mean.Data, -1)
	}
	exact := excerpt{x: d.Matrix}
	s.net.describe(&exact)
	if cosine := kernel.Dot(vector, exact.vector); cosine < 0.995 {
		t.Errorf("the two vectors have a cosine of %g", cosine)
	}
}
