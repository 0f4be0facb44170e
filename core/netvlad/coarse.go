package netvlad

import "github.com/ductus-project/ductus/core/kernel"

// coarseNet is a trained net as it is applied: its products are taken in 16 bits, and
// each descriptor goes only to the twenty or so centres that have nearly all of it.
type coarseNet struct {
	project, assign         *kernel.Coarse
	projectBias, assignBias []float32
}

// coarse prepares the net for descriptors from which mean has not been taken.
func (n *net) coarse(mean kernel.Matrix) coarseNet {
	project := kernel.NewCoarse(n.Project)
	// With the weights as they were before rounding, the mean would magnify its error.
	bias := kernel.Difference(n.ProjectBias.Data, kernel.MatMul(mean, project.Matrix()).Data)
	return coarseNet{project, kernel.NewCoarse(n.Assign), bias, n.AssignBias.Data}
}

// point is a projected descriptor, and the centres that share it.
type point struct {
	y      []float32
	shares []kernel.Share
}

// each runs the net on descriptors, in batches that stay in cache. A point is good only during its visit.
func (n *coarseNet) each(descriptors kernel.Matrix, visit func(row int, p point)) {
	const batch = 256
	ys, logits := kernel.NewMatrix(batch, len(n.projectBias)), kernel.NewMatrix(batch, len(n.assignBias))
	room := make([]kernel.Share, logits.Cols)
	for top := 0; top < descriptors.Rows; top += batch {
		x := descriptors.Slice(top, min(top+batch, descriptors.Rows))
		y := ys.Slice(0, x.Rows)
		n.project.Affine(y, x, n.projectBias, false)
		n.assign.Affine(logits.Slice(0, x.Rows), y, n.assignBias, true)
		for i := range y.Rows {
			visit(top+i, point{y.Row(i), kernel.Likeliest(room, logits.Row(i))})
		}
	}
}

func (s *pooled) add(p point) {
	kernel.Scatter(s.sums, p.shares, p.y)
	for _, share := range p.shares {
		s.counts[share.Row] += share.Weight
	}
	s.points++
}
