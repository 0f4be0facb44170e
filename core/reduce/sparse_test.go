package reduce

import (
	"math/rand/v2"
	"testing"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

func TestSparseAxesAreThoseOfExactPCA(t *testing.T) {
	rng, dense := rand.New(rand.NewPCG(1, 1)), kernel.NewMatrix(blockRows+50, 60)
	var sparse Sparse
	for i := range dense.Rows {
		for range 8 {
			column := rng.IntN(dense.Cols)
			dense.Row(i)[column] = 20 * rng.Float32() / float32(1+column)
		}
		if err := sparse.Append(dense.Row(i)); err != nil {
			t.Fatal(err)
		}
	}
	want, _ := PCA(dense, 3, rng)
	axes, err := sparse.Axes(3, 2, rng)
	if err != nil {
		t.Fatal(err)
	}
	for i := range axes.Rows {
		kernel.Scale(axes.Row(i), kernel.Dot(axes.Row(i), want.Axes.Row(i))) // an axis has no sign
	}
	stagetest.Near(t, "axes", axes.Data, want.Axes.Data, 1e-3)
	stagetest.Near(t, "projections", sparse.Project(want.Axes, 2).Data, want.Projection(0).Apply(dense).Data, 1e-3)
	if sparse.Append([]float32{1}) == nil {
		t.Error("a shorter row is taken")
	}
}
