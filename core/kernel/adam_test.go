package kernel

import (
	"slices"
	"testing"
)

func TestAdamMatchesArithmetic(t *testing.T) {
	const n = 37
	all := func(v float32) []float32 { return slices.Repeat([]float32{v}, n) }
	for _, update := range []func(_, _, _, _ []float32, _ AdamRates){Adam, adamPlain} {
		values, first, second := all(1), all(2), all(20)
		update(values, first, second, all(4), AdamRates{Gradient: 0.5, First: 0.5, Second: 0.75, Step: 0.1})
		assertNear(t, "first", first, all(2))
		assertNear(t, "second", second, all(16))
		assertNear(t, "values", values, all(0.95))
	}
}
