package netvlad

import (
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/nn/fit"
)

// pass holds what the net makes of some descriptors in training, one a row.
type pass struct {
	y, shares kernel.Matrix
	lengths   []float32 // of y before it was scaled
}

// affine sets dst to x·weights + bias, in dst's own memory where that is large enough.
func affine(dst *kernel.Matrix, x, weights, bias kernel.Matrix) {
	dst.Rows, dst.Cols, dst.Data = x.Rows, weights.Cols, slices.Grow(dst.Data[:0], x.Rows*weights.Cols)
	for range x.Rows {
		dst.Data = append(dst.Data, bias.Data...)
	}
	kernel.MulAdd(dst.View(), x.View(), weights.View())
}

func (n *net) forward(p *pass, x kernel.Matrix) {
	affine(&p.y, x, n.Project, n.ProjectBias)
	p.lengths = p.lengths[:0]
	for i := range x.Rows {
		p.lengths = append(p.lengths, kernel.Normalise(p.y.Row(i)))
	}
	affine(&p.shares, p.y, n.Assign, n.AssignBias)
	for i := range x.Rows {
		kernel.Softmax(p.shares.Row(i))
	}
}

// excerpt is some descriptors of one page on their way through the net and back.
type excerpt struct {
	x kernel.Matrix
	pass
	*pooled
	encoding
}

func (n *net) describe(e *excerpt) {
	n.forward(&e.pass, e.x)
	e.pooled = n.newPooled()
	kernel.TMulAdd(e.sums.View(), e.shares.View(), e.y.View())
	for i := range e.x.Rows {
		kernel.AddScaled(e.counts, e.shares.Row(i), 1)
	}
	e.points = e.x.Rows
	e.encoding = n.encode(e.pooled)
}

// throughUnit turns the gradient by a unit vector into that by the vector of the given length that was scaled to it.
func throughUnit(gradient, unit []float32, length float32) {
	kernel.AddScaled(gradient, unit, -kernel.Dot(gradient, unit))
	kernel.Scale(gradient, 1/max(length, 1e-6))
}

// contrast returns the loss of telling each vector's partner from all the others,
// and its gradient by each vector. Rows 2i and 2i+1 are partners.
//
// Pairs are scored as a search scores them: centred, and by their correlation once
// all the other vectors have explained what they can. Plain cosines would reward
// the few strong traits that a search discounts, at the cost of the many weak ones.
func contrast(vectors kernel.Matrix, temperature float32) (loss float64, gradient kernel.Matrix) {
	const itself, ridge = -1e4, 1
	n := vectors.Rows
	vectors.Centre()
	lengths := make([]float32, n)
	for i := range lengths {
		lengths[i] = kernel.Normalise(vectors.Row(i))
	}
	inverse := kernel.RidgeInverse(kernel.Gram(vectors), ridge)
	scores, byScore, logits := kernel.PartialCorrelations(inverse), kernel.NewMatrix(n, n), make([]float32, n)
	for i := range n {
		copy(logits, scores.Row(i))
		kernel.Scale(logits, 1/temperature)
		logits[i] = itself
		loss += fit.CrossEntropy(byScore.Row(i), logits, i^1) / float64(n)
	}
	kernel.AddScaled(byScore.Data, byScore.T().Data, 1)
	kernel.Scale(byScore.Data, 1/(temperature*float32(n)))
	downInverse := kernel.NewMatrix(n, n) // minus the gradient by the inverse, plus its transpose
	for i := range n {
		for j, g := range byScore.Row(i) {
			downInverse.Row(i)[j] = g / float32(math.Sqrt(float64(inverse.Row(i)[i]*inverse.Row(j)[j])))
		}
		downInverse.Row(i)[i] = kernel.Dot(byScore.Row(i), scores.Row(i)) / inverse.Row(i)[i]
	}
	gradient = kernel.MatMul(kernel.MatMul(kernel.MatMul(inverse, downInverse), inverse), vectors)
	for i, length := range lengths {
		throughUnit(gradient.Row(i), vectors.Row(i), length)
	}
	gradient.Centre()
	return loss, gradient
}

// backward adds to g the gradient by the weights, given that by the excerpt's
// vector. It uses scratch, and spoils byVector.
func (n *net) backward(g *net, e *excerpt, byVector []float32, scratch *pass) {
	throughUnit(byVector, e.vector, e.length)
	bySum, offsets := kernel.Matrix{Rows: n.Centres.Rows, Cols: n.Centres.Cols, Data: byVector}, kernel.NewMatrix(1, n.Centres.Rows)
	for k, count := range e.counts {
		row, gain := bySum.Row(k), e.gain()
		cell := slices.Clone(e.vector[k*len(row):][:len(row)])
		kernel.Scale(cell, e.length)
		throughUnit(row, cell, e.divisors[k])
		for i, f := range e.factors[k*len(row):][:len(row)] {
			row[i] *= gain * f * (1 + knee*f*f*f*f) / 2 // the slope of x·(x²+knee)^-¼
		}
		kernel.AddScaled(g.Centres.Row(k), bySum.Row(k), -count)
		offsets.Data[k] = -kernel.Dot(bySum.Row(k), n.Centres.Row(k))
	}
	byLogit, byY := &scratch.shares, &scratch.y
	affine(byLogit, e.y, bySum.T(), offsets)
	for i := range e.x.Rows {
		shares, row := e.shares.Row(i), byLogit.Row(i)
		mean := kernel.Dot(shares, row)
		for k, share := range shares {
			row[k] = share * (row[k] - mean)
		}
	}
	addAffineGradient(g.Assign, g.AssignBias, e.y, *byLogit)
	affine(byY, e.shares, bySum, kernel.NewMatrix(1, bySum.Cols))
	kernel.MulAdd(byY.View(), byLogit.View(), n.Assign.T().View())
	for i, length := range e.lengths {
		throughUnit(byY.Row(i), e.y.Row(i), length)
	}
	addAffineGradient(g.Project, g.ProjectBias, e.x, *byY)
}

func addAffineGradient(weights, bias, x, byOutput kernel.Matrix) {
	kernel.TMulAdd(weights.View(), x.View(), byOutput.View())
	kernel.AddScaled(bias.Data, byOutput.MeanRow(), float32(byOutput.Rows))
}

// zeroed returns a net of the same shapes, all zeros.
func (n *net) zeroed() *net {
	zero := &net{}
	for i, m := range n.matrices() {
		*zero.matrices()[i] = kernel.NewMatrix(m.Rows, m.Cols)
	}
	return zero
}
