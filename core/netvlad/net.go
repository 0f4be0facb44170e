// Package netvlad pools a page's descriptors into one vector through a small net
// that is trained to tell labels apart: NetVLAD (Arandjelović and others, 2016)
// behind a learnt projection. It imports reduce, stage and what is below them.
package netvlad

import (
	"math"
	"slices"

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
	cells    kernel.Matrix // vector before it was scaled to length 1, one row a centre
	length   float32       // of cells
	divisors []float32     // what each row of cells was divided by
	factors  []float32     // what the root multiplied each residual by
}

// knee is the square of the size below which the root is a straight line, so that it has a slope at 0.
const knee = 3e-4

// encode takes the differences of the sums from their centres, then their signed
// square roots, and gives each centre the same length. Both steps stop shapes that
// are frequent in this text from ruling the vector.
func (n *net) encode(s *pooled) encoding {
	const faint = 0.05 // a centre that no point is near stays short
	e := encoding{cells: kernel.NewMatrix(n.Centres.Rows, n.Centres.Cols), factors: make([]float32, len(n.Centres.Data))}
	for k, count := range s.counts {
		cell, factors := e.cells.Row(k), e.factors[k*n.Centres.Cols:][:n.Centres.Cols]
		kernel.AddScaled(cell, s.sums.Row(k), s.gain())
		kernel.AddScaled(cell, n.Centres.Row(k), -count*s.gain())
		kernel.SoftRoot(cell, factors, knee)
		e.divisors = append(e.divisors, float32(math.Sqrt(float64(kernel.Dot(cell, cell))+faint*faint)))
		kernel.Scale(cell, 1/e.divisors[k])
	}
	e.vector = slices.Clone(e.cells.Data)
	e.length = kernel.Normalise(e.vector)
	return e
}
