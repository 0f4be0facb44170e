package reduce

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

// The three shapes take the three paths: by columns, by rows, and randomized.
func TestPCAAgreesWithGonum(t *testing.T) {
	const k = 4
	rng := rand.New(rand.NewPCG(1, 1))
	for _, shape := range [][2]int{{200, 12}, {12, 200}, {510, 505}} {
		x, wide := kernel.NewMatrix(shape[0], shape[1]), mat.NewDense(shape[0], shape[1], nil)
		for i := range x.Data {
			x.Data[i] = float32(3 + rng.NormFloat64()*(0.1+20/math.Pow(2, float64(i%x.Cols))))
			wide.RawMatrix().Data[i] = float64(x.Data[i])
		}
		var truth stat.PC
		var axes mat.Dense
		truth.PrincipalComponents(wide, nil)
		truth.VectorsTo(&axes)
		got, err := PCA(x, k, rng)
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range truth.VarsTo(nil)[:k] {
			var cosine float64
			for j, v := range got.Axes.Row(i) {
				cosine += float64(v) * axes.At(j, i)
			}
			if math.Abs(float64(got.Variances[i])/want-1) > 1e-3 || math.Abs(cosine) < 0.999 {
				t.Errorf("%v, axis %d: variance %g, want %g; cosine %g", shape, i, got.Variances[i], want, cosine)
			}
		}
	}
}

func TestKMeansFindsSeparateClusters(t *testing.T) {
	const k = 6
	rng, points := rand.New(rand.NewPCG(2, 2)), kernel.NewMatrix(600, k)
	for i := range points.Data {
		points.Data[i] = float32(rng.NormFloat64())
	}
	for i := range points.Rows {
		points.Row(i)[i%k] += 100
	}
	centres := KMeans(points, k, rng)
	for i, nearest := range Nearest(points, centres) {
		if at := centres.Row(nearest)[i%k]; math.Abs(float64(at)-100) > 0.5 {
			t.Fatalf("point %d belongs to the centre %v", i, centres.Row(nearest))
		}
	}
}

func TestPCAStageChecksItsWeightsAndItsInput(t *testing.T) {
	s := &pca{Dimensions: 2}
	stagetest.Fit(t, s, stagetest.Vectors(manifolds["train"], nil))
	if v, err := s.Apply(stage.Vector{1}); err == nil {
		t.Errorf("a shorter vector gives %v", v)
	}
}
