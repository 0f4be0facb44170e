package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestDerivativesAreThreeWeightedSums(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 1))
	for n := range 100 {
		radius, step := rng.IntN(6), rng.IntN(5)
		half, whole := make([][3]float32, radius+1), NewMatrix(3, 2*radius+1)
		for k := range half {
			half[k] = [3]float32(randomFloats(rng, 3))
			for order, mirrored := range []float32{1, -1, 1} {
				whole.Row(order)[radius-k], whole.Row(order)[radius+k] = mirrored*half[k][order], half[k][order]
			}
		}
		whole.Row(1)[radius] = 0
		src, want := randomFloats(rng, n+2*radius*step), NewMatrix(3, n)
		for order := range 3 {
			weightedSumPlain(want.Row(order), src, step, whole.Row(order))
		}
		for _, twin := range []func(Matrix, []float32, int, [][3]float32){Derivatives, derivativesPlain} {
			got := Matrix{3, n, randomFloats(rng, 3*n)}
			twin(got, src, step, half)
			assertNear(t, "Derivatives", got.Data, want.Data)
		}
	}
}
