package reduce

import (
	_ "embed"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

// Points on a rolled sheet, and values from scikit-learn 1.9: transform of the queries by
// StandardScaler, KernelPCA, Isomap and LocallyLinearEmbedding, and the training set's layout
// by spectral_embedding. Inputs and outputs are scaled as the stages scale them.
//
//go:embed testdata/manifolds.json
var manifoldsJSON []byte

var manifolds = stagetest.Tables(manifoldsJSON)

type reducer interface {
	stagetest.Learner
	Apply(stage.Vector) (stage.Vector, error)
}

// nearUpToSigns compares layouts, whose axes may point either way.
func nearUpToSigns(t *testing.T, name string, got, want kernel.Matrix) {
	t.Helper()
	got, want = got.T(), want.T()
	for i := range min(got.Rows, want.Rows) {
		if kernel.Dot(got.Row(i), want.Row(i)) < 0 {
			kernel.Scale(got.Row(i), -1)
		}
	}
	stagetest.Near(t, name, got.Data, want.Data, 2e-3)
}

func TestNewVectorsArePlacedAsByScikitLearn(t *testing.T) {
	for name, s := range map[string]reducer{
		"standardise": &standardise{},
		"kpca":        &kpca{Dimensions: 3, Gamma: 1, Landmarks: 99},
		"isomap":      &isomap{Dimensions: 2, Neighbours: 6, Landmarks: 99},
		"lle":         &local{Dimensions: 2, Neighbours: 8, Ridge: 0.001, Landmarks: 99, method: linearMethod},
	} {
		stagetest.Fit(t, s, stagetest.Vectors(manifolds["train"], nil))
		nearUpToSigns(t, name, stagetest.ApplyRows(t, s.Apply, manifolds["queries"]), manifolds[name])
	}
}

func TestLaplacianLayoutMatchesScikitLearn(t *testing.T) {
	s := &local{Dimensions: 2, Neighbours: 6, Ridge: 0.001, Landmarks: 99, method: laplacianMethod}
	stagetest.Fit(t, s, stagetest.Vectors(manifolds["train"], nil))
	nearUpToSigns(t, "laplacian", s.Places, manifolds["laplacian"])
}

// The sheet's own coordinates, its angle and its height, must be linear functions of the layout.
func TestHessianLLEUnrollsTheSheet(t *testing.T) {
	sheet := manifolds["train"]
	s := &local{Dimensions: 2, Neighbours: 9, Ridge: 0.001, Landmarks: 99, method: hessianMethod}
	stagetest.Fit(t, s, stagetest.Vectors(sheet, nil))
	flat := kernel.NewMatrix(sheet.Rows, 2)
	for i := range sheet.Rows {
		p := sheet.Row(i)
		copy(flat.Row(i), []float32{float32(math.Atan2(float64(p[2]), float64(p[0]))), p[1]})
	}
	flat.Centre()
	fitted := kernel.MatMul(s.Places, kernel.TMatMul(s.Places, flat))
	kernel.Scale(fitted.Data, 1/float32(sheet.Rows))
	stagetest.Near(t, "coordinates", fitted.Data, flat.Data, 0.05)
}

func TestIsomapBridgesIslands(t *testing.T) {
	line := kernel.Matrix{Rows: 6, Cols: 1, Data: []float32{0, 1, 10, 11, 30, 31}}
	s := &isomap{Dimensions: 1, Neighbours: 1, Landmarks: 99}
	stagetest.Fit(t, s, stagetest.Vectors(line, nil))
	got := stagetest.ApplyRows(t, s.Apply, line)
	_, spread := line.Centre()
	kernel.Scale(line.Data, 1/squareRoot(spread))
	nearUpToSigns(t, "a line", got, line)
}

func TestKPCAWhitensAndKeepsToItsLandmarks(t *testing.T) {
	s := &kpca{Dimensions: 3, Gamma: 1, Whiten: 1, Landmarks: 20}
	stagetest.Fit(t, s, stagetest.Vectors(manifolds["train"], nil))
	for i := range s.Samples.Rows {
		kernel.AddScaled(s.Samples.Row(i), s.Mean.Data, 1)
	}
	clear(s.Mean.Data)
	stagetest.Near(t, "sums of squares", columnSquares(stagetest.ApplyRows(t, s.Apply, s.Samples)), []float32{20, 20, 20}, 0.01)
}

// Small whole numbers give equal samples and constant columns, and fewer samples than is asked for.
func TestDegenerateSetsAreRefusedOrGiveNumbers(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		n, small := rapid.IntRange(1, 12).Draw(r, "n"), rapid.SampledFrom([]float32{0, 1, 3})
		rows := kernel.Matrix{Rows: n, Cols: 3, Data: rapid.SliceOfN(small, 3*n, 3*n).Draw(r, "rows")}
		classes := rapid.SliceOfN(small, n, n).Draw(r, "classes")
		for _, d := range []stage.Definition{
			PCAStage(), StandardiseStage(), KPCAStage(), IsomapStage(), LLEStage(), HessianLLEStage(), LaplacianStage(), ICAStage(),
		} {
			s := d.New().(reducer)
			if s.Fit(stagetest.Vectors(rows, classes)) != nil {
				continue
			}
			if err := s.Check(); err != nil {
				r.Fatalf("%s: %v", d.Name, err)
			}
			if v, err := s.Apply(stage.Vector{1, 2, 0}); err != nil || len(v) == 0 || !(kernel.Dot(v, v) < math.MaxFloat32) {
				r.Fatalf("%s gives %v, %v", d.Name, v, err)
			}
		}
	})
}

func TestICAUnmixesItsSources(t *testing.T) {
	const n = 4000
	rng, sources := rand.New(rand.NewPCG(1, 2)), kernel.NewMatrix(n, 3)
	for i := range n {
		// Each has a variance of 1.
		copy(sources.Row(i), []float32{
			float32(2*rng.IntN(2) - 1), float32(math.Sqrt(12) * (rng.Float64() - 0.5)), float32(rng.ExpFloat64() - 1),
		})
	}
	mixed := kernel.MatMul(sources, kernel.Matrix{Rows: 3, Cols: 4, Data: []float32{1, 2, 0, 1, 3, 1, 1, 0, 1, -1, 2, 2}})
	s := &ica{Dimensions: 3}
	stagetest.Fit(t, s, stagetest.Vectors(mixed, nil))
	correlations := kernel.TMatMul(sources, stagetest.ApplyRows(t, s.Apply, mixed))
	for i := range 3 {
		if row := correlations.Row(i); max(slices.Max(row), -slices.Min(row)) < 0.95*n {
			t.Errorf("source %d is not found: %v", i, row)
		}
	}
}

func TestGeneticSelectionFindsTheTellingValues(t *testing.T) {
	rng, rows, classes := rand.New(rand.NewPCG(1, 3)), kernel.NewMatrix(160, 30), make([]float32, 160)
	telling := []int{4, 11, 29}
	for i := range rows.Rows {
		classes[i] = float32(i % 8)
		for j := range rows.Cols {
			rows.Row(i)[j] = float32(rng.NormFloat64())
		}
		for bit, j := range telling {
			rows.Row(i)[j] += float32(5 * (i >> bit & 1))
		}
	}
	s := &genetic{Dimensions: 3, Population: 20, Generations: 30}
	stagetest.Fit(t, s, stagetest.Vectors(rows, classes))
	stagetest.Near(t, "kept values", stagetest.ApplyRows(t, s.Apply, rows).Data, rows.T().Select(telling).T().Data, 0)
}

func TestKohonenMapSpreadsOverASquareInOrder(t *testing.T) {
	rng, points := rand.New(rand.NewPCG(1, 4)), kernel.NewMatrix(4000, 2)
	for i := range points.Data {
		points.Data[i] = 4 * rng.Float32()
	}
	// The best 16 nodes are the centres of the unit squares, so neighbours on the map are 1 apart.
	nodes := Kohonen(points, 16, rng)
	var links []float32
	for i := range 12 {
		across := i/3*4 + i%3
		links = append(links, kernel.SquaredDistance(nodes.Row(i), nodes.Row(i+4)), kernel.SquaredDistance(nodes.Row(across), nodes.Row(across+1)))
	}
	stagetest.Near(t, "links", links, slices.Repeat([]float32{1}, 24), 0.35)
}
