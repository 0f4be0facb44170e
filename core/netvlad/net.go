// Package netvlad pools a page's descriptors into one vector through a small net
// that is trained to tell labels apart: NetVLAD (Arandjelović and others, 2016)
// behind a learnt projection. It imports reduce, stage and what is below them.
package netvlad

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// net maps each descriptor x to a unit vector y = unit(x·Direct + relu(x·In)·Out),
// shares y among centres by softmax(y·Assign), and sums its differences from them.
// The products have biases.
type net struct {
	Direct, DirectBias, In, InBias, Out, Assign, AssignBias, Centres kernel.Matrix
}

func (n *net) matrices() []*kernel.Matrix {
	return []*kernel.Matrix{&n.Direct, &n.DirectBias, &n.In, &n.InBias, &n.Out, &n.Assign, &n.AssignBias, &n.Centres}
}

// pass holds what the net makes of some descriptors, one a row.
type pass struct {
	hidden, y, shares kernel.Matrix
	lengths           []float32 // of y before it was scaled
}

// affine sets dst to x·weights + bias, in dst's own memory where that is large enough.
func affine(dst *kernel.Matrix, x, weights, bias kernel.Matrix) {
	dst.Rows, dst.Cols, dst.Data = x.Rows, weights.Cols, dst.Data[:0]
	for range x.Rows {
		dst.Data = append(dst.Data, bias.Data...)
	}
	kernel.MulAdd(dst.View(), x.View(), weights.View())
}

func (n *net) forward(p *pass, x kernel.Matrix) {
	affine(&p.y, x, n.Direct, n.DirectBias)
	if n.In.Cols > 0 {
		affine(&p.hidden, x, n.In, n.InBias)
		kernel.Rectify(p.hidden.Data)
		kernel.MulAdd(p.y.View(), p.hidden.View(), n.Out.View())
	}
	p.lengths = p.lengths[:0]
	for i := range x.Rows {
		p.lengths = append(p.lengths, kernel.Normalise(p.y.Row(i)))
	}
	affine(&p.shares, p.y, n.Assign, n.AssignBias)
	for i := range x.Rows {
		kernel.Softmax(p.shares.Row(i))
	}
}

// pooled is the sum of the projected descriptors at each centre.
type pooled struct {
	sums   kernel.Matrix // one row a centre
	counts []float32
	points int
}

func (n *net) newPooled() *pooled {
	return &pooled{sums: kernel.NewMatrix(n.Centres.Rows, n.Centres.Cols), counts: make([]float32, n.Centres.Rows)}
}

func (s *pooled) add(p *pass) {
	kernel.MulAdd(s.sums.View(), p.shares.T().View(), p.y.View())
	for i := range p.shares.Rows {
		kernel.AddScaled(s.counts, p.shares.Row(i), 1)
	}
	s.points += p.shares.Rows
}

// gain scales the sums so that a centre with its even part of the points counts as one.
func (s *pooled) gain() float32 { return float32(len(s.counts)) / float32(s.points) }

// residuals returns the scaled sums of differences from the centres, end to end.
func (n *net) residuals(s *pooled) []float32 {
	r := kernel.NewMatrix(n.Centres.Rows, n.Centres.Cols)
	for k, count := range s.counts {
		kernel.AddScaled(r.Row(k), s.sums.Row(k), s.gain())
		kernel.AddScaled(r.Row(k), n.Centres.Row(k), -count*s.gain())
	}
	return r.Data
}

// knee is the square of the size below which compress is linear, so that it has a slope at 0.
const knee = 1e-3

// compress returns the signed square root of each value, which stops one
// frequent shape from ruling the vector, and the slope of that function there.
func compress(v []float32) (roots, slopes []float32) {
	roots, slopes = make([]float32, len(v)), make([]float32, len(v))
	for i, x := range v {
		square := x*x + knee
		factor := 1 / float32(math.Sqrt(math.Sqrt(float64(square))))
		roots[i], slopes[i] = x*factor, factor*(x*x/2+knee)/square
	}
	return roots, slopes
}
