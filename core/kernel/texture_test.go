package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTextureLoopsMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 1))
	for n := range 70 {
		row := func() []float32 { return randomFloats(rng, n) }
		x, y, upper, lower := row(), row(), randomFloats(rng, n+1), randomFloats(rng, n+1)
		jet := &Jet{row(), x, y, row(), row(), row()}
		Scale(x, 0.4)
		Scale(y, 0.4)
		for name, twins := range map[string][2]func([]float32){
			"MarkLighter": {func(v []float32) { MarkLighter(v, x, upper, lower, 0.3, 0.6, 4) }, func(v []float32) { markLighterPlain(v, x, upper, lower, 0.3, 0.6, 4) }},
			"Symmetry":    {func(v []float32) { Symmetry(v, jet, 1.5) }, func(v []float32) { symmetryPlain(v, jet, 1.5) }},
			"Hypot":       {func(v []float32) { Hypot(v, x, y) }, func(v []float32) { hypotPlain(v, x, y) }},
			"Angle":       {func(v []float32) { Angle(v, x, y) }, func(v []float32) { anglePlain(v, x, y) }},
		} {
			got, want := make([]float32, n), make([]float32, n)
			twins[0](got)
			twins[1](want)
			assertNear(t, name, got, want)
		}
	}
}

func TestAngleIsTheArcTangent(t *testing.T) {
	const n = 999
	x, y, got := make([]float32, n), make([]float32, n), make([]float32, n)
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / n)
		x[i], y[i] = float32(3*cos), float32(3*sin)
	}
	Angle(got, x, y)
	for i, turns := range got {
		if math.Abs(float64(turns)-float64(i)/n) > 5e-5 {
			t.Fatalf("angle %d/%d is %g", i, n, turns)
		}
	}
}

func TestExtremesMatchTheirTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 1))
	for w := range 600 {
		rows := randomFloats(rng, 3*w)
		if got, want := AppendExtremes(nil, rows, 0.7), appendExtremesPlain(nil, rows, 1, 0.7); !slices.Equal(got, want) {
			t.Fatalf("width %d: %v, want %v", w, got, want)
		}
	}
	rows := []float32{0, 0, 0, 0, 0, 0, 0, 0, 2, 1, -3, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 0}
	if got := AppendExtremes(nil, rows, 0.7); !slices.Equal(got, []int32{1, 3}) {
		t.Errorf("got %v", got)
	}
}
