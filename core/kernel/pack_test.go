package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPackPixelsMatchesItsTwinAndArithmetic(t *testing.T) {
	one := []uint32{0}
	if PackPixels(one, []float32{-200, -126.6, 0.4, 300}, 128); one[0] != 0xff800100 {
		t.Errorf("got %x", one[0])
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 70; n++ {
		src, got, want := randomFloats(rng, 4*n), make([]uint32, n), make([]uint32, n)
		Scale(src, 200)
		PackPixels(got, src, 128)
		if packPixelsPlain(want, src, n, 128.5); !slices.Equal(got, want) {
			t.Fatalf("got %x, want %x", got, want)
		}
	}
}
