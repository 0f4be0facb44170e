package kernel

import (
	"math/rand/v2"
	"testing"
)

func TestBilateralMatchesItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 80; n++ {
		src, got, want := smallIntegers(random, n+9), make([]float32, n), make([]float32, n)
		places, distances := []int32{4, 0, 9, 5}, []float32{0, 0.5, 2, 0.1}
		Bilateral(got, src, places, distances, 0.3)
		bilateralPlain(want, src, places, distances, 0.3)
		assertNear(t, "Bilateral", got, want)
	}
}
