package reduce

import (
	"errors"
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/stage"
)

// Sparse holds rows without their zeros. Histograms of many codes are mostly zeros.
type Sparse struct {
	Cols int
	rows [][]entry
}

type entry struct {
	column int32
	value  float32
}

// Append adds a row.
func (x *Sparse) Append(row []float32) error {
	if len(x.rows) > 0 && len(row) != x.Cols {
		return errors.New("the vectors differ in length")
	}
	var entries []entry
	for column, value := range row {
		if value != 0 {
			entries = append(entries, entry{int32(column), value})
		}
	}
	x.Cols, x.rows = len(row), append(x.rows, append(make([]entry, 0, len(entries)), entries...))
	return nil
}

// Mean returns the mean of the rows.
func (x *Sparse) Mean() []float32 {
	mean := make([]float32, x.Cols)
	for _, row := range x.rows {
		for _, e := range row {
			mean[e.column] += e.value / float32(len(x.rows))
		}
	}
	return mean
}

// blockRows is how many rows are made dense at once, for the fast matrix product.
const blockRows = 256

// blocks visits the rows less their mean, a few at a time.
func (x *Sparse) blocks(visit func(first int, block kernel.Matrix)) {
	origin := kernel.Difference(make([]float32, x.Cols), x.Mean())
	buffer := kernel.NewMatrix(min(blockRows, len(x.rows)), x.Cols)
	for first := 0; first < len(x.rows); first += blockRows {
		block := buffer.Slice(0, min(blockRows, len(x.rows)-first))
		for i := range block.Rows {
			dense := block.Row(i)
			copy(dense, origin)
			for _, e := range x.rows[first+i] {
				dense[e.column] += e.value
			}
		}
		visit(first, block)
	}
}

// Project returns the rows, less their mean, along each of the axes.
func (x *Sparse) Project(axes kernel.Matrix, jobs int) kernel.Matrix {
	columns, out := axes.T(), kernel.NewMatrix(len(x.rows), axes.Rows)
	x.blocks(func(first int, block kernel.Matrix) {
		inBands(block.Rows, jobs, func(lo, hi int) {
			kernel.MulAdd(out.Slice(first+lo, first+hi).View(), block.Slice(lo, hi).View(), columns.View())
		})
	})
	return out
}

// mix returns a sum of the rows, less their mean, for each row of weights.
func (x *Sparse) mix(weights kernel.Matrix, jobs int) kernel.Matrix {
	out := kernel.NewMatrix(weights.Rows, x.Cols)
	x.blocks(func(first int, block kernel.Matrix) {
		inBands(weights.Rows, jobs, func(lo, hi int) {
			part := kernel.View{Rows: hi - lo, Cols: block.Rows, Stride: weights.Cols, Data: weights.Data[lo*weights.Cols+first:]}
			kernel.MulAdd(out.Slice(lo, hi).View(), part, block.View())
		})
	})
	return out
}

// inBands shares out rows in bands of one height, so that sums do not depend on the jobs.
func inBands(rows, jobs int, work func(lo, hi int)) {
	const height = 128
	_ = parallel.For((rows+height-1)/height, jobs, func(i int) error { // the work cannot fail
		work(i*height, min((i+1)*height, rows))
		return nil
	})
}

// Axes returns up to k principal axes, one a row, by the randomized method of PCA,
// without ever holding the rows dense.
func (x *Sparse) Axes(k, jobs int, rng *rand.Rand) (kernel.Matrix, error) {
	if len(x.rows) == 0 {
		return kernel.Matrix{}, stage.ErrNoSamples
	}
	const spare, powerRounds = 16, 2
	mixtures := kernel.NewMatrix(min(k+spare, x.Cols, len(x.rows)), len(x.rows))
	for i := range mixtures.Data {
		mixtures.Data[i] = float32(rng.NormFloat64())
	}
	for range powerRounds {
		mixtures = x.Project(x.mix(mixtures, jobs), jobs).T()
		orthonormalise(mixtures)
	}
	_, axes, err := SingularAxes(x.mix(mixtures, jobs), k)
	return axes, err
}
