// Package netvlad pools a page's descriptors into one vector through a small net
// that is trained to tell labels apart: NetVLAD (Arandjelović and others, 2016)
// behind a learnt projection. It imports reduce, stage and what is below them.
package netvlad

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// net maps each descriptor x to a unit vector y = unit(x·Project),
// shares y among centres by softmax(y·Assign), and sums its differences from them.
// The products have biases.
type net struct {
	Project, ProjectBias, Assign, AssignBias, Centres kernel.Matrix
}

func (n *net) matrices() []*kernel.Matrix {
	return []*kernel.Matrix{&n.Project, &n.ProjectBias, &n.Assign, &n.AssignBias, &n.Centres}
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

func (s *pooled) join(other *pooled) {
	kernel.AddScaled(s.sums.Data, other.sums.Data, 1)
	kernel.AddScaled(s.counts, other.counts, 1)
	s.points += other.points
}

// gain scales the sums so that a centre with its even part of the points counts as one.
func (s *pooled) gain() float32 { return float32(len(s.counts)) / float32(max(s.points, 1)) }

// encoding is a page's vector, with what is needed to follow it back to the sums.
type encoding struct {
	vector   []float32
	length   float32   // of vector before it was scaled to 1
	divisors []float32 // what each centre's part was divided by
	factors  []float32 // what the root multiplied each residual by
}

// knee is the square of the size below which the root is a straight line, so that it has a slope at 0.
const knee = 3e-4

// encode takes the differences of the sums from their centres, then their signed
// square roots, and gives each centre the same length. Both steps stop shapes that
// are frequent in this text from ruling the vector. It uses up the sums.
func (n *net) encode(s *pooled) encoding {
	const faint = 0.05 // a centre that no point is near stays short
	e := encoding{vector: s.sums.Data, divisors: make([]float32, len(s.counts)), factors: make([]float32, len(s.sums.Data))}
	for k, count := range s.counts {
		kernel.AddScaled(s.sums.Row(k), n.Centres.Row(k), -count)
	}
	kernel.Scale(e.vector, s.gain())
	kernel.SoftRoot(e.vector, e.factors, knee)
	for k := range e.divisors {
		cell := s.sums.Row(k)
		e.divisors[k] = float32(math.Sqrt(float64(kernel.Dot(cell, cell)) + faint*faint))
		kernel.Scale(cell, 1/e.divisors[k])
	}
	e.length = kernel.Normalise(e.vector)
	return e
}
