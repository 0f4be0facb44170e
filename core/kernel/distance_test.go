package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDistancesMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 1))
	for n := 1; n < 70; n++ {
		a, b := randomFloats(rng, n), randomFloats(rng, n)
		a[0], b[0] = 0, 0
		assertNear(t, "distances", []float32{Manhattan(a, b), ChiSquare(a, b)}, []float32{manhattanPlain(a, b), chiSquarePlain(a, b)})
	}
	a, b := []float32{1, 0, 3}, []float32{3, 0, 2}
	assertNear(t, "by hand", []float32{Manhattan(a, b), ChiSquare(a, b)}, []float32{3, 1.2})
}

func TestCentredRowsKeepTheirDistances(t *testing.T) {
	m := Matrix{3, 2, []float32{0, 0, 3, 4, 6, 8}}
	mean, spread := m.Centre()
	assertNear(t, "mean and spread", append(mean, spread), []float32{3, 4, 300.0 / 9})
	assertNear(t, "pairs", PairDistances(m).Data, []float32{0, 25, 100, 25, 0, 25, 100, 25, 0})
}

func TestSmallestIsStable(t *testing.T) {
	v := []float32{5, 1, 4, 1, 0}
	for k, want := range map[int][]int{1: {4}, 3: {4, 1, 3}, 9: {4, 1, 3, 2, 0}} {
		if got := Smallest(v, k); !slices.Equal(got, want) {
			t.Errorf("Smallest(%d) = %v, want %v", k, got, want)
		}
	}
}
