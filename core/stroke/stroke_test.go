package stroke

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/raster"
)

func TestTraceRecoversWhatAnyPenDrew(t *testing.T) {
	ring := make(Path, 61)
	for i := range ring {
		sin, cos := math.Sincos(float64(i) * math.Pi / 30)
		ring[i] = Point{150 + 30*float32(cos), 50 + 30*float32(sin)}
	}
	cross := Ink{{{10, 50}, {90, 50}}, {{50, 10}, {50, 90}}}
	for _, radius := range []float32{1, 2.5, 5} {
		page := raster.NewPaper(240, 100)
		Pen{Radius: radius}.Draw(page, append(cross, ring, Path{{220, 90}}))
		var lengths []float64
		for _, part := range Trace(page.Threshold(127)) {
			lengths = append(lengths, float64(part.Length()))
		}
		slices.Sort(lengths)
		near := func(got, want float64) bool { return math.Abs(got-want) < 2.5+0.02*want }
		if want := []float64{0, 160, 60 * math.Pi}; !slices.EqualFunc(lengths, want, near) {
			t.Errorf("radius %v: parts of length %.1f, want %.1f", radius, lengths, want)
		}
	}
}

func TestTraceGivesOnePartForEachComponent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		page := &raster.Gray{W: 12, H: 9, Pix: rapid.SliceOfN(rapid.SampledFrom([]uint8{0, 255}), 108, 108).Draw(t, "pixels")}
		if got, want := len(Trace(page)), len(page.Components()); got != want {
			t.Fatalf("%d parts, want %d", got, want)
		}
	})
}

func TestPoseScalesThenSlantsThenTurns(t *testing.T) {
	got := Pose{Widen: math.Ln2, Slant: 1, Turn: math.Pi / 2}.About(Point{1, 1})(Point{2, 0})
	if want := (Point{2, 4}); got.Sub(want).Norm() > 1e-5 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBendStaysWithinItsReach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := Point{rapid.Float32Range(-5, 20).Draw(t, "x"), rapid.Float32Range(0, 3).Draw(t, "y")}
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		moved := Bend(rng, Box{Point{-5, 0}, Point{20, 3}}, 1.5, 0.25)(p).Sub(p)
		if max(moved.X, -moved.X, moved.Y, -moved.Y) > 0.2501 {
			t.Fatalf("moved by %v", moved)
		}
	})
}
