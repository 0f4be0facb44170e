package hand

import (
	"github.com/ductus-project/ductus/core/kernel"
)

// cohort scores a page against each of some known pages, by what sets that page
// apart from the others. What they share, such as a script, a scanner or a copied
// text, then counts for nothing.
type cohort struct {
	mean    []float32
	cells   []kernel.Matrix // whitens each centre's part of a vector; nil if vectors have no such parts
	vectors kernel.Matrix   // the known pages, placed
	inverse kernel.Matrix
}

const cohortRidge = 0.3

// newCohort takes over the known vectors, one a row. cell is the length of a centre's part of them, or 0.
func newCohort(vectors kernel.Matrix, cell int) *cohort {
	n := float32(vectors.Rows)
	c := &cohort{mean: vectors.MeanRow(), vectors: vectors}
	kernel.Scale(c.mean, n/(n+2)) // few pages are not yet a population
	for i := range vectors.Rows {
		kernel.AddScaled(vectors.Row(i), c.mean, -1)
	}
	for at := 0; cell > 0 && at < vectors.Cols; at += cell {
		part, scatter := columns(vectors, at, cell), kernel.NewMatrix(cell, cell)
		kernel.TMulAdd(scatter.View(), part, part)
		c.cells = append(c.cells, whitening(scatter, 1+200/n))
	}
	c.whiten(vectors)
	c.inverse = kernel.RidgeInverse(kernel.Gram(vectors), cohortRidge)
	return c
}

func columns(m kernel.Matrix, from, count int) kernel.View {
	return kernel.View{Rows: m.Rows, Cols: count, Stride: m.Cols, Data: m.Data[from:]}
}

// whitening returns the matrix W for which rows times W have an even spread, given
// their scatter, with shrinkage times its mean variance added along every axis.
// Elimination on the scatter, repeated on the identity, gives the inverse of its Cholesky factor.
func whitening(scatter kernel.Matrix, shrinkage float32) kernel.Matrix {
	n, trace := scatter.Rows, float32(1e-12)
	for i := range n {
		trace += scatter.Row(i)[i]
	}
	both := kernel.NewMatrix(n, 2*n)
	for i := range n {
		copy(both.Row(i), scatter.Row(i))
		both.Row(i)[i], both.Row(i)[n+i] = scatter.Row(i)[i]+shrinkage*trace/float32(n), 1
	}
	shares := make([]kernel.Share, 0, n)
	for p := range n {
		pivot := both.Row(p)
		kernel.Scale(pivot, 1/sqrt(pivot[p]))
		shares = shares[:0]
		for i := p + 1; i < n; i++ {
			shares = append(shares, kernel.Share{Row: int32(i), Weight: -pivot[i]})
		}
		kernel.Scatter(both, shares, pivot)
		copy(scatter.Row(p), pivot[n:])
	}
	return scatter.T()
}

// whiten evens out each cell of some centred vectors, in place, and scales them to length 1.
func (c *cohort) whiten(vectors kernel.Matrix) {
	var even kernel.Matrix
	for k, w := range c.cells {
		if clear(even.Data); k == 0 {
			even = kernel.NewMatrix(vectors.Rows, w.Cols)
		}
		kernel.MulAdd(even.View(), columns(vectors, k*w.Cols, w.Cols), w.View())
		for i := range vectors.Rows {
			kernel.Normalise(even.Row(i))
			copy(vectors.Row(i)[k*w.Cols:], even.Row(i))
		}
	}
	for i := range vectors.Rows {
		kernel.Normalise(vectors.Row(i))
	}
}

// shares returns the weights of the known pages that best add up to a vector, by ridge regression.
func (c *cohort) shares(vector []float32) []float32 {
	placed := kernel.RowMatrix(kernel.Difference(vector, c.mean))
	c.whiten(placed)
	return kernel.MatMulT(kernel.MatMulT(placed, c.vectors), c.inverse).Data
}

// spread returns how widely the summed shares of some pages vary by chance. Dividing
// by it lets a writer with one page compete fairly with one who has many.
func (c *cohort) spread(pages []int) float32 {
	sum, own := make([]float32, c.inverse.Cols), float32(0)
	for _, i := range pages {
		kernel.AddScaled(sum, c.inverse.Row(i), 1)
	}
	for _, i := range pages {
		own += sum[i]
	}
	return sqrt(max(own-cohortRidge*kernel.Dot(sum, sum), 1e-9))
}

// mutual returns how well each known page fits each other one. Two pages that are
// each other's best fit are taken as one hand, and pool their evidence.
func (c *cohort) mutual() kernel.Matrix {
	scores := kernel.PartialCorrelations(c.inverse)
	best := make([]int, scores.Rows)
	for i := range best {
		best[i] = kernel.ArgMax(scores.Row(i))
		scores.Row(i)[i] = scores.Row(i)[best[i]]
	}
	for range 2 { // rows, then columns
		for i, j := range best {
			if i < j && best[j] == i {
				kernel.AddScaled(scores.Row(i), scores.Row(j), 1)
				kernel.Scale(scores.Row(i), 1/sqrt(2))
				copy(scores.Row(j), scores.Row(i))
			}
		}
		scores = scores.T()
	}
	return scores
}
