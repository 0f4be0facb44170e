// Package reduce finds fewer numbers that say the same: principal and independent
// components, manifolds, clusters and selections. It imports parallel, stage and what is below them.
package reduce

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// Components are the principal components of a set of vectors.
type Components struct {
	Mean      []float32
	Axes      kernel.Matrix // one unit axis a row, the strongest first
	Variances []float32     // along each axis
}

// PCA returns up to k principal components of the rows of x: fewer where the
// data has fewer. It is exact while x has few rows or few columns, and beyond
// that randomized (Halko, Martinsson and Tropp, 2011).
func PCA(x kernel.Matrix, k int, rng *rand.Rand) (Components, error) {
	const exactUpTo, spare, powerRounds = 500, 16, 3
	var c Components
	samples := x.Rows
	x = kernel.Matrix{Rows: x.Rows, Cols: x.Cols, Data: slices.Clone(x.Data)}
	c.Mean, _ = x.Centre()
	if min(x.Rows, x.Cols) > max(exactUpTo, k+spare) {
		// Find a few mixtures of the rows that span the strong axes, and go on with those.
		mixtures := kernel.NewMatrix(k+spare, x.Rows)
		for i := range mixtures.Data {
			mixtures.Data[i] = float32(rng.NormFloat64())
		}
		for range powerRounds {
			mixtures = kernel.MatMulT(kernel.MatMul(mixtures, x), x)
			orthonormalise(mixtures)
		}
		x = kernel.MatMul(mixtures, x)
	}
	var err error
	if c.Variances, c.Axes, err = SingularAxes(x, k); err != nil {
		return c, err
	}
	kernel.Scale(c.Variances, 1/float32(samples-1))
	return c, nil
}

// SingularAxes returns up to k right singular vectors of x, one a row, with the
// squares of their singular values. It decomposes the smaller of xᵀx and xxᵀ.
func SingularAxes(x kernel.Matrix, k int) (energies []float32, axes kernel.Matrix, err error) {
	const negligible = 1e-6 // of the largest energy: what float32 rounding leaves
	if x.Cols <= x.Rows {
		energies, axes, err = eigen(kernel.TMatMul(x, x))
	} else {
		energies, axes, err = eigen(kernel.Gram(x))
	}
	if err != nil {
		return nil, axes, err
	}
	k = min(k, len(energies))
	for k > 0 && energies[k-1] <= negligible*energies[0] {
		k--
	}
	if k == 0 {
		return nil, axes, errors.New("the samples are all alike")
	}
	if axes = axes.Slice(0, k); x.Cols > x.Rows {
		axes = kernel.MatMul(axes, x)
		for i := range k {
			kernel.Normalise(axes.Row(i))
		}
	}
	return energies[:k], axes, nil
}

// orthonormalise is Gram-Schmidt on the rows, run twice as float32 needs.
func orthonormalise(m kernel.Matrix) {
	for i := range m.Rows {
		for range 2 {
			for j := range i {
				kernel.AddScaled(m.Row(i), m.Row(j), -kernel.Dot(m.Row(i), m.Row(j)))
			}
			kernel.Normalise(m.Row(i))
		}
	}
}

// Projection is an affine map of rows: x·Weights + Offset.
type Projection struct{ Weights, Offset kernel.Matrix }

// Projection returns the map onto the axes, each divided by its standard
// deviation to the power whiten: 0 leaves the spread, and 1 evens it out.
func (c Components) Projection(whiten float64) Projection {
	axes := kernel.NewMatrix(c.Axes.Rows, c.Axes.Cols)
	for i, variance := range c.Variances {
		kernel.AddScaled(axes.Row(i), c.Axes.Row(i), float32(math.Pow(float64(variance), -whiten/2)))
	}
	offset := kernel.MatMulT(kernel.RowMatrix(c.Mean), axes)
	kernel.Scale(offset.Data, -1)
	return Projection{axes.T(), offset}
}

// Apply maps each row of x.
func (p Projection) Apply(x kernel.Matrix) kernel.Matrix {
	out := kernel.Matrix{Rows: x.Rows, Cols: p.Weights.Cols, Data: slices.Repeat(p.Offset.Data, x.Rows)}
	kernel.MulAdd(out.View(), x.View(), p.Weights.View())
	return out
}

type pca struct {
	Dimensions int           `param:"dimensions" range:"1,8192"`
	Whiten     float64       `param:"whiten" range:"0,1"`
	Weights    kernel.Matrix `weights:"weights"`
	Offset     kernel.Matrix `weights:"offset,exact"`
}

// PCAStage projects a vector onto its principal axes.
func PCAStage() stage.Definition {
	return stage.Define("pca", "Projects onto the principal axes; whiten=1 evens out their spread.", &pca{Dimensions: 64})
}

func (s *pca) Fit(data *stage.Data) error {
	x, _, err := data.Vectors()
	if err != nil {
		return err
	}
	return s.fit(x, data.Rand)
}

func (s *pca) fit(x kernel.Matrix, rng *rand.Rand) error {
	components, err := PCA(x, s.Dimensions, rng)
	if err == nil {
		p := components.Projection(s.Whiten)
		s.Weights, s.Offset = p.Weights, p.Offset
	}
	return err
}

func (s *pca) Check() error {
	if s.Weights.Cols == 0 || len(s.Offset.Data) != s.Weights.Cols {
		return stage.ErrWeights
	}
	return nil
}

func (s *pca) Apply(v stage.Vector) (stage.Vector, error) {
	if err := stage.CheckLength(len(v), s.Weights.Rows); err != nil {
		return nil, err
	}
	return Projection{s.Weights, s.Offset}.Apply(kernel.RowMatrix(v)).Data, nil
}

// localPCA has the fields of pca, and works on descriptors.
type localPCA pca

// LocalPCAStage projects each descriptor onto the principal axes of a sample of them.
func LocalPCAStage() stage.Definition {
	return stage.Define("pca", "Projects each descriptor onto the principal axes.", &localPCA{Dimensions: 64})
}

func (s *localPCA) Fit(data *stage.Data) error {
	const enough = 100_000
	x, err := data.SampleRows(enough)
	if err != nil {
		return err
	}
	return (*pca)(s).fit(x, data.Rand)
}

func (s *localPCA) Check() error { return (*pca)(s).Check() }

func (s *localPCA) Apply(d stage.Descriptors) (stage.Descriptors, error) {
	if err := stage.CheckLength(d.Cols, s.Weights.Rows); err != nil {
		return d, err
	}
	d.Matrix = Projection{s.Weights, s.Offset}.Apply(d.Matrix)
	return d, nil
}
