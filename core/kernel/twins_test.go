package kernel

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func randomFloats(rng *rand.Rand, n int) []float32 {
	v := make([]float32, n)
	for i := range v {
		v[i] = 2*rng.Float32() - 1
	}
	return v
}

func randomPixels(rng *rand.Rand, n int) []uint8 {
	v := make([]uint8, n)
	for i := range v {
		v[i] = uint8(rng.Uint32())
	}
	return v
}

func assertNear(t *testing.T, name string, got, want []float32) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d values, want %d", name, len(got), len(want))
	}
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= 1e-4*(1+math.Abs(float64(want[i])))) {
			t.Fatalf("%s: value %d of %d is %g, want %g", name, i, len(want), got[i], want[i])
		}
	}
}

// Every length up to 300 covers each tail of each unrolled loop at every vector width.
func TestVectorLoopsMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 300; n++ {
		a, b, src, weights := randomFloats(rng, n), randomFloats(rng, n), randomFloats(rng, n+12), randomFloats(rng, 5)
		assertNear(t, "Dot", []float32{Dot(a, b)}, []float32{dotPlain(a, b)})
		assertNear(t, "SquaredDistance", []float32{SquaredDistance(a, b)}, []float32{squaredDistancePlain(a, b)})
		for name, twins := range map[string][2]func([]float32){
			"AddScaled":   {func(v []float32) { AddScaled(v, b, 0.3) }, func(v []float32) { addScaledPlain(v, b, 0.3) }},
			"Scale":       {func(v []float32) { Scale(v, -3) }, func(v []float32) { scalePlain(v, -3) }},
			"Softmax":     {func(v []float32) { Scale(v, 60); Softmax(v) }, func(v []float32) { Scale(v, 60); softmaxPlain(v) }},
			"SoftRoot":    {func(v []float32) { SoftRoot(v, make([]float32, n), 0.01) }, func(v []float32) { softRootPlain(v, make([]float32, n), 0.01) }},
			"SignedRoot":  {SignedRoot, signedRootPlain},
			"WeightedSum": {func(v []float32) { WeightedSum(v, src, 3, weights) }, func(v []float32) { weightedSumPlain(v, src, 3, weights) }},
		} {
			got, want := slices.Clone(a), slices.Clone(a)
			twins[0](got)
			twins[1](want)
			assertNear(t, name, got, want)
		}
		for i := range a {
			a[i] = float32(rng.IntN(40)) // with ties
		}
		if got, want := ArgMax(a), slices.Index(a, slices.Max(a)); got != want || argMaxPlain(a) != want {
			t.Fatalf("ArgMax of %d values = %d, want %d", n, got, want)
		}
	}
}

func TestPixelLoopsMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for n := range 600 {
		a, b, gains, level := randomPixels(rng, n), randomPixels(rng, n+14), randomFloats(rng, n), uint8(n)
		for i := range gains {
			gains[i] += 1.5
		}
		weights := []uint16{60, 150, 46}
		for name, twins := range map[string][2]func([]uint8){
			"Lighter":      {func(v []uint8) { Lighter(v, a, b) }, func(v []uint8) { lighterPlain(v, a, b) }},
			"Darker":       {func(v []uint8) { Darker(v, a, b) }, func(v []uint8) { darkerPlain(v, a, b) }},
			"Threshold":    {func(v []uint8) { Threshold(v, a, level) }, func(v []uint8) { thresholdPlain(v, a, level) }},
			"Amplify":      {func(v []uint8) { Amplify(v, a, gains) }, func(v []uint8) { amplifyPlain(v, a, gains) }},
			"NegativeTent": {func(v []uint8) { NegativeTent(v, a, b, b[9:]) }, func(v []uint8) { negativeTentPlain(v, a, b, b[9:]) }},
			"Blend":        {func(v []uint8) { Blend(v, b, 7, weights) }, func(v []uint8) { blendPlain(v, b, 7, weights) }},
		} {
			got, want := make([]uint8, n), make([]uint8, n)
			twins[0](got)
			twins[1](want)
			if !bytes.Equal(got, want) {
				t.Fatalf("%s of %d pixels = %v, want %v", name, n, got, want)
			}
		}
	}
}

func TestTransposeMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for w := 1; w < 150; w++ {
		h := 1 + rng.IntN(150)
		src, got, want := randomPixels(rng, w*h), make([]uint8, w*h), make([]uint8, w*h)
		Transpose(got, src, w)
		transposePlain(want, src, w, h)
		if !bytes.Equal(got, want) || got[len(got)-h] != src[w-1] {
			t.Fatalf("%d×%d: %v, want %v", w, h, got, want)
		}
	}
}

func TestDirectionsAddUpToTheGradient(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	xs, ys := [...]int{1, 1, 0, -1, -1, -1, 0, 1}, [...]int{0, 1, 1, 1, 0, -1, -1, -1}
	for w := range 150 {
		above, row, below := randomPixels(rng, w), randomPixels(rng, w), randomPixels(rng, w)
		got, want := make([]uint8, DirectionCount*w), make([]uint8, DirectionCount*w)
		Directions(got, above, row, below)
		directionsPlain(want, above, row, below)
		if !bytes.Equal(got, want) {
			t.Fatalf("width %d: %v, want %v", w, got, want)
		}
		for x := 1; x < w-1; x++ {
			dx, dy := int(row[x+1])-int(row[x-1]), int(below[x])-int(above[x])
			for k := range DirectionCount {
				dx, dy = dx-xs[k]*int(got[k*w+x]), dy-ys[k]*int(got[k*w+x])
			}
			if dx != 0 || dy != 0 {
				t.Fatalf("width %d: (%d, %d) of the gradient at %d is in no plane", w, dx, dy, x)
			}
		}
	}
}

func TestInverseUndoesAProduct(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	x, identity := Matrix{200, 37, randomFloats(rng, 200*37)}, NewMatrix(37, 37)
	for i := range 37 {
		identity.Row(i)[i] = 1
	}
	m := TMatMul(x, x)
	inverse := RidgeInverse(m, 2)
	AddScaled(m.Data, identity.Data, 2)
	assertNear(t, "RidgeInverse", MatMul(m, inverse).Data, identity.Data)
}

func TestProductsMatchTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	sizes := []int{1, 3, 4, 7, 8, 16, 29, 32, 50, 64, 270}
	for range 150 {
		m, k, n := sizes[rng.IntN(len(sizes))], sizes[rng.IntN(len(sizes))], sizes[rng.IntN(len(sizes)-1)]
		a, b, want := Matrix{m, k, randomFloats(rng, m*k)}, Matrix{k, n, randomFloats(rng, k*n)}, NewMatrix(m, n)
		for i := range m {
			for j := range n {
				for p := range k {
					want.Data[i*n+j] += a.Data[i*k+p] * b.Data[p*n+j]
				}
			}
		}
		assertNear(t, "MatMul", MatMul(a, b).Data, want.Data)
		assertNear(t, "MatMulT", MatMulT(a, b.T()).Data, want.Data)
		assertNear(t, "Gram", Gram(a).Data, MatMul(a, a.T()).Data)
		assertNear(t, "TMatMul", TMatMul(a.T(), b).Data, want.Data)
	}
}

func TestMulAddKeepsToItsViews(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	a, b := View{19, 12, 4, randomFloats(rng, 18*4+12)}, View{12, 37, 40, randomFloats(rng, 12*40)}
	got := randomFloats(rng, 19*45)
	want := slices.Clone(got)
	MulAdd(View{19, 37, 45, got}, a, b)
	for i := range 19 {
		for k := range b.Rows {
			addScaledPlain(want[i*45:][:37], b.row(k), a.row(i)[k])
		}
	}
	assertNear(t, "MulAdd", got, want)
}

func BenchmarkProduct(b *testing.B) {
	rng := rand.New(rand.NewPCG(5, 5))
	for name, size := range map[string][3]int{"square": {512, 512, 512}, "descriptors": {3500, 128, 64}, "narrow": {4096, 144, 16}} {
		m, k, n := size[0], size[1], size[2]
		x, y, z := Matrix{m, k, randomFloats(rng, m*k)}, Matrix{k, n, randomFloats(rng, k*n)}, NewMatrix(m, n)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				MulAdd(z.View(), x.View(), y.View())
			}
			b.ReportMetric(2*float64(m*k*n)*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
		})
	}
}

// Summed one by one in float32, these terms would be out by a thousandth.
func TestALongProductKeepsItsPrecision(t *testing.T) {
	const depth = 200_000
	if reflect.ValueOf(mulWindows).Pointer() == reflect.ValueOf(mulWindowsPlain).Pointer() {
		t.Skip("the plain twin sums in order")
	}
	a, b := Matrix{4, depth, slices.Repeat([]float32{0.1}, 4*depth)}, Matrix{depth, 40, slices.Repeat([]float32{1}, 40*depth)}
	assertNear(t, "MatMul", MatMul(a, b).Data, slices.Repeat([]float32{depth * 0.1}, 160))
}
