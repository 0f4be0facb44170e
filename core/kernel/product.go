package kernel

// MatMul returns a·b.
func MatMul(a, b Matrix) Matrix {
	c := NewMatrix(a.Rows, b.Cols)
	MulAdd(c.View(), a.View(), b.View())
	return c
}

// MatMulT returns a·bᵀ: the dot product of each row of a with each row of b.
func MatMulT(a, b Matrix) Matrix {
	const worthTransposing = 24
	switch {
	case min(a.Rows, b.Rows) < worthTransposing:
		c := NewMatrix(a.Rows, b.Rows)
		for j := range b.Rows {
			for i := range a.Rows {
				c.Data[i*c.Cols+j] = Dot(a.Row(i), b.Row(j))
			}
		}
		return c
	case a.Rows < b.Rows && a.Rows < a.Cols:
		return MatMul(b, a.T()).T()
	}
	return MatMul(a, b.T())
}

// Gram returns a·aᵀ, for half the work and without a transposed copy of the whole.
func Gram(a Matrix) Matrix {
	const band = 64
	c := NewMatrix(a.Rows, a.Rows)
	for lo := 0; lo < a.Rows; lo += band {
		hi := min(lo+band, a.Rows)
		MulAdd(View{a.Rows - lo, hi - lo, c.Cols, c.Data[lo*c.Cols+lo:]}, a.Slice(lo, a.Rows).View(), a.Slice(lo, hi).T().View())
	}
	for i := range c.Rows {
		for j, v := range c.Row(i)[:i] {
			c.Row(j)[i] = v
		}
	}
	return c
}

// TMatMul returns aᵀ·b.
func TMatMul(a, b Matrix) Matrix {
	c := NewMatrix(a.Cols, b.Cols)
	TMulAdd(c.View(), a.View(), b.View())
	return c
}

// MulAdd adds a·b to c. It is fastest when c's width is a multiple of 32.
func MulAdd(c, a, b View) {
	sameLength(a.Rows, c.Rows)
	sameLength(a.Cols, b.Rows)
	checkedProduct(c, a, a.Stride, 1, b)
}

// TMulAdd adds aᵀ·b to c.
func TMulAdd(c, a, b View) {
	sameLength(a.Cols, c.Rows)
	sameLength(a.Rows, b.Rows)
	checkedProduct(c, a, 1, a.Stride, b)
}

func checkedProduct(c, a View, rowStep, depthStep int, b View) {
	sameLength(b.Cols, c.Cols)
	if c.Rows <= 0 || c.Cols <= 0 || b.Rows <= 0 {
		return
	}
	a.check()
	b.check()
	c.check()
	product(c, a.Data, rowStep, depthStep, b)
}

var product = productPlain

// productPlain adds to c the product with b of the matrix whose element (i, k)
// is a[i*rowStep+k*depthStep].
func productPlain(c View, a []float32, rowStep, depthStep int, b View) {
	for i := range c.Rows {
		for k := range b.Rows {
			addScaledPlain(c.row(i), b.row(k), a[i*rowStep+k*depthStep])
		}
	}
}
