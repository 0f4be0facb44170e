package classify

import (
	"slices"
	"testing"

	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

func TestFuseRules(t *testing.T) {
	parts := []stage.Scores{{0.1, 0.2}, {0.1, 0.2}, {0.8, 0.2}}
	for rule, want := range map[string][]float32{
		"product": {0.2, 0.2},
		"sum":     {1, 0.6},
		"mean":    {1.0 / 3, 0.2},
		"min":     {0.1, 0.2},
		"max":     {0.8, 0.2},
		"median":  {0.1, 0.2},
		"vote":    {(1 + 1.0/6) / 3.5, 2.1 / 3.5},
	} {
		got, err := fuseBy(rule, parts)
		if err != nil {
			t.Fatal(err)
		}
		stagetest.Near(t, rule, got, want, 1e-6)
	}
}

func TestProductStillRanksTinyScores(t *testing.T) {
	parts := append(slices.Repeat([]stage.Scores{{1e-20, 2e-20}}, 16), stage.Scores{0, 0})
	if got, err := fuseBy("product", parts); err != nil || got[1] <= got[0] {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestFuseRefusesWhatItCannotCombine(t *testing.T) {
	for _, parts := range [][]stage.Scores{{{1, 2}, {1}}, {{-1, 1}, {-1, 1}}} {
		if _, err := fuseBy("product", parts); err == nil {
			t.Errorf("%v was fused", parts)
		}
	}
}
