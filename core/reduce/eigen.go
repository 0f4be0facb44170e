package reduce

import (
	"errors"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/lapack64"

	"github.com/ductus-project/ductus/core/kernel"
)

// The decompositions call gonum's LAPACK, not its package mat, whose initialiser would be
// linked into programs that only apply what was fitted.

// eigen returns the eigenvalues of a symmetric matrix, largest first, and their
// unit eigenvectors, one a row. Each vector's largest component is positive.
func eigen(symmetric kernel.Matrix) (values []float32, vectors kernel.Matrix, err error) {
	n, columns := symmetric.Rows, widen(symmetric)
	ascending, err := diagonalise(columns)
	if err != nil {
		return nil, vectors, err
	}
	values, vectors = make([]float32, n), kernel.NewMatrix(n, n)
	for i, value := range ascending {
		values[n-1-i] = float32(value)
		vector, largest := vectors.Row(n-1-i), float32(0)
		for j := range vector {
			if vector[j] = float32(columns.Data[j*n+i]); vector[j]*vector[j] > largest*largest {
				largest = vector[j]
			}
		}
		if largest < 0 {
			kernel.Scale(vector, -1)
		}
	}
	return values, vectors, nil
}

// diagonalise returns the eigenvalues of a symmetric matrix, least first, and
// replaces its columns by their eigenvectors. It reads the upper triangle only.
func diagonalise(m blas64.General) ([]float64, error) {
	upper := blas64.Symmetric{N: m.Rows, Stride: m.Stride, Data: m.Data, Uplo: blas.Upper}
	values := make([]float64, m.Rows)
	if m.Rows == 0 || !withWorkspace(func(work []float64, size int) bool {
		return lapack64.Syev(lapack.EVCompute, upper, values, work, size)
	}) {
		return nil, errors.New("the eigenvalues could not be found")
	}
	return values, nil
}

// nearestRotation returns (m·mᵀ)^-½·m for a square m, by a singular value decomposition.
func nearestRotation(m kernel.Matrix) (kernel.Matrix, error) {
	wide, left, right, values := widen(m), newSquare(m.Rows), newSquare(m.Rows), make([]float64, m.Rows)
	if !withWorkspace(func(work []float64, size int) bool {
		return lapack64.Gesvd(lapack.SVDStore, lapack.SVDStore, wide, left, right, values, work, size)
	}) {
		return m, errors.New("the singular values could not be found")
	}
	blas64.Gemm(blas.NoTrans, blas.NoTrans, 1, left, right, 0, wide)
	rotation := kernel.NewMatrix(m.Rows, m.Cols)
	for i, v := range wide.Data {
		rotation.Data[i] = float32(v)
	}
	return rotation, nil
}

// withWorkspace calls a LAPACK routine twice: with a size of -1 it only says how much room it wants.
func withWorkspace(routine func(work []float64, size int) bool) bool {
	wanted := []float64{0}
	routine(wanted, -1)
	return routine(make([]float64, int(wanted[0])), int(wanted[0]))
}

func newSquare(n int) blas64.General {
	return blas64.General{Rows: n, Cols: n, Stride: n, Data: make([]float64, n*n)}
}

// widen returns a square matrix in double precision.
func widen(square kernel.Matrix) blas64.General {
	wide := newSquare(square.Rows)
	for i, v := range square.Data {
		wide.Data[i] = float64(v)
	}
	return wide
}
