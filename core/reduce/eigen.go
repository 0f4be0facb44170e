package reduce

import (
	"errors"

	"gonum.org/v1/gonum/mat"

	"github.com/ductus-project/ductus/core/kernel"
)

// Eigen returns the eigenvalues of a symmetric matrix, largest first, and their
// unit eigenvectors, one a row. Each vector's largest component is positive.
func Eigen(symmetric kernel.Matrix) (values []float32, vectors kernel.Matrix, err error) {
	n := symmetric.Rows
	wide := make([]float64, n*n)
	for i, v := range symmetric.Data {
		wide[i] = float64(v)
	}
	var eigen mat.EigenSym
	if n == 0 || !eigen.Factorize(mat.NewSymDense(n, wide), true) {
		return nil, vectors, errors.New("the eigenvalues could not be found")
	}
	values, vectors = make([]float32, n), kernel.NewMatrix(n, n)
	for i, value := range eigen.RawValues() {
		values[n-1-i] = float32(value)
		vector, largest := vectors.Row(n-1-i), float32(0)
		for j := range vector {
			if vector[j] = float32(eigen.RawQ().At(j, i)); vector[j]*vector[j] > largest*largest {
				largest = vector[j]
			}
		}
		if largest < 0 {
			kernel.Scale(vector, -1)
		}
	}
	return values, vectors, nil
}
