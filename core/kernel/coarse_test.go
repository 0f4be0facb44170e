package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func norm(v []float32) float64 { return math.Sqrt(float64(dotPlain(v, v))) }

func TestCoarseProductsAreNearTheExactOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	sizes := []int{1, 2, 7, 32, 64, 65, 128, 200}
	for range 100 {
		m, k, n := 1+rng.IntN(5), sizes[rng.IntN(len(sizes))], sizes[rng.IntN(len(sizes))]
		x, columns, bias := Matrix{m, k, randomFloats(rng, m*k)}, Matrix{n, k, randomFloats(rng, n*k)}, randomFloats(rng, n)
		// A row along half a column gives the largest sum that there can be.
		clear(x.Row(0))
		copy(x.Row(0), columns.Row(0)[:(k+1)/2])
		got := NewMatrix(m, n)
		NewCoarse(columns.T()).Affine(got, x, bias, m%2 == 0)
		for i := range m {
			for j := range n {
				want := dotPlain(x.Row(i), columns.Row(j)) + bias[j]
				if !(math.Abs(float64(got.Row(i)[j]-want)) <= 0.01*norm(x.Row(i))*norm(columns.Row(j))) {
					t.Fatalf("%d×%d×%d: element (%d, %d) is %g, want %g", m, k, n, i, j, got.Row(i)[j], want)
				}
			}
		}
	}
}

func TestCoarseLoopsMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	for _, k := range []int{5, 32, 128} {
		c := NewCoarse(Matrix{k, 128, randomFloats(rng, k*128)})
		tile := coarseTile{make([]uint32, 2*c.pairs), [2]float32{0.5, 0.01}, randomFloats(rng, 128)}
		for r := range 2 {
			// A power of two scales exactly, with or without a fused multiply-add.
			row, rounded, twin := randomFloats(rng, k), tile.rounded[r*c.pairs:][:c.pairs], make([]uint32, c.pairs)
			roundPairs(rounded, row, 16)
			if roundPairsPlain(twin, row, 16); !slices.Equal(rounded, twin) {
				t.Fatalf("%d values are rounded to %x, want %x", k, rounded, twin)
			}
		}
		got, want := make([]float32, 256), make([]float32, 256)
		coarseProduct(got, &tile, c)
		coarseProductPlain(want, &tile, c)
		assertNear(t, "coarseProduct", got, want)
	}
}

func TestLikeliestIsTheTopOfASoftmax(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 11))
	for _, n := range []int{1, 5, 100, 128, 128, 128, 256} {
		v := randomFloats(rng, n)
		Scale(v, 20)
		want, total := make([]float64, n), 0.0
		for i, x := range v {
			if below := float64(slices.Max(v) - x); below < 6 {
				want[i] = math.Exp(-below)
				total += want[i]
			}
		}
		got := make([]float64, n)
		for _, s := range Likeliest(make([]Share, n), v) {
			got[s.Row] += float64(s.Weight)
		}
		for i := range want {
			if math.Abs(got[i]-want[i]/total) > 0.02*want[i]/total {
				t.Fatalf("value %d of %d has %g, want %g", i, n, got[i], want[i]/total)
			}
		}
	}
}

func TestScatterIsAProductWithASparseColumn(t *testing.T) {
	rng := rand.New(rand.NewPCG(12, 12))
	for _, n := range []int{1, 16, 50, 64, 128} {
		v, got := randomFloats(rng, n), NewMatrix(4, n)
		Scatter(got, []Share{{3, 0.5}, {0, 2}, {3, 0.25}}, v)
		assertNear(t, "Scatter", got.Data, MatMul(Matrix{4, 1, []float32{2, 0, 0, 0.75}}, RowMatrix(v)).Data)
	}
}
