package netvlad

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ductus-project/ductus/core/kernel"
)

func randomMatrix(rng *rand.Rand, rows, cols int) kernel.Matrix {
	m := kernel.NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64())
	}
	return m
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	n := (&Pooling{Dimensions: 5, Centres: 4, Sharpness: 3}).start(randomMatrix(rng, 200, 9), rng)
	batch := make([]excerpt, 6)
	for i := range batch {
		batch[i].x = randomMatrix(rng, 20, 9)
	}
	_, gradient := n.gradient(batch, 0.2, 1)
	for i, m := range n.matrices() {
		const step = 2e-4
		direction := randomMatrix(rng, m.Rows, m.Cols).Data
		lossAfter := func(move float32) float64 {
			kernel.AddScaled(m.Data, direction, move)
			defer kernel.AddScaled(m.Data, direction, -move)
			loss, _ := n.gradient(batch, 0.2, 1)
			return loss
		}
		want := (lossAfter(step) - lossAfter(-step)) / (2 * step)
		if got := float64(kernel.Dot(gradient.matrices()[i].Data, direction)); math.Abs(got-want) > 0.002+0.03*math.Abs(want) {
			t.Errorf("matrix %d: slope %g, want %g", i, got, want)
		}
	}
}
