package netvlad

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/nn/fit"
)

// excerpt is some descriptors of one page on their way through the net and back.
type excerpt struct {
	x kernel.Matrix
	pass
	*pooled
	vector, slopes []float32
	length         float32 // of vector before it was scaled
}

func (n *net) describe(e *excerpt) {
	n.forward(&e.pass, e.x)
	e.pooled = n.newPooled()
	e.add(&e.pass)
	e.vector, e.slopes = compress(n.residuals(e.pooled))
	e.length = kernel.Normalise(e.vector)
}

// throughUnit turns the gradient by a unit vector into that by the vector of the given length that was scaled to it.
func throughUnit(gradient, unit []float32, length float32) {
	kernel.AddScaled(gradient, unit, -kernel.Dot(gradient, unit))
	kernel.Scale(gradient, 1/max(length, 1e-6))
}

// contrast returns the loss of telling each vector's partner from all the others,
// and its gradient by each vector. Rows 2i and 2i+1 are partners. The vectors are
// first centred, as a search centres them on its gallery.
func contrast(vectors kernel.Matrix, temperature float32) (loss float64, gradient kernel.Matrix) {
	const itself = -1e4
	vectors.Centre()
	lengths := make([]float32, vectors.Rows)
	for i := range lengths {
		lengths[i] = kernel.Normalise(vectors.Row(i))
	}
	logits, byLogit := kernel.MatMulT(vectors, vectors), kernel.NewMatrix(vectors.Rows, vectors.Rows)
	kernel.Scale(logits.Data, 1/temperature)
	for i := range vectors.Rows {
		logits.Row(i)[i] = itself
		loss += fit.CrossEntropy(byLogit.Row(i), logits.Row(i), i^1) / float64(vectors.Rows)
	}
	kernel.AddScaled(byLogit.Data, byLogit.T().Data, 1)
	kernel.Scale(byLogit.Data, 1/(temperature*float32(vectors.Rows)))
	gradient = kernel.MatMul(byLogit, vectors)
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
	for i, slope := range e.slopes {
		byVector[i] *= slope * e.gain()
	}
	bySum, offsets := kernel.Matrix{Rows: n.Centres.Rows, Cols: n.Centres.Cols, Data: byVector}, kernel.NewMatrix(1, n.Centres.Rows)
	for k, count := range e.counts {
		kernel.AddScaled(g.Centres.Row(k), bySum.Row(k), -count)
		offsets.Data[k] = -kernel.Dot(bySum.Row(k), n.Centres.Row(k))
	}
	byLogit, byY, byHidden := &scratch.shares, &scratch.y, &scratch.hidden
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
	addAffineGradient(g.Direct, g.DirectBias, e.x, *byY)
	if n.In.Cols > 0 {
		kernel.TMulAdd(g.Out.View(), e.hidden.View(), byY.View())
		affine(byHidden, *byY, n.Out.T(), kernel.NewMatrix(1, n.In.Cols))
		kernel.Gate(byHidden.Data, e.hidden.Data)
		addAffineGradient(g.In, g.InBias, e.x, *byHidden)
	}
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
