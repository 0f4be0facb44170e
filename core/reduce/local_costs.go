package reduce

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/parallel"
)

// cost is a quadratic form over one coordinate of all landmarks. Its least
// eigenvectors, each element times its gain, are the coordinates of a layout.
type cost struct {
	form  blas64.General
	gains []float64
}

func newCost(n int) cost {
	return cost{newSquare(n), slices.Repeat([]float64{math.Sqrt(float64(n))}, n)}
}

// add adds the square of a weighted sum of some landmarks' coordinates.
func (c cost) add(landmarks []int, weights []float64) {
	for a, i := range landmarks {
		row := c.form.Data[i*c.form.Stride:]
		for b, j := range landmarks {
			row[j] += weights[a] * weights[b]
		}
	}
}

// blendCost is the squared distance of each landmark from the blend of its neighbours.
func blendCost(l landmarks, neighbours [][]int, ridge float64) cost {
	c := newCost(len(neighbours))
	for i, near := range neighbours {
		c.add(append(slices.Clone(near), i), append(blend(l.rows.Row(i), l.rows.Select(near), ridge), -1))
	}
	return c
}

// heatCost is the normalised Laplacian of a graph whose links weigh less with their length.
func heatCost(l landmarks, graph [][]int) cost {
	var total, links float64
	for i, near := range graph {
		for _, j := range near {
			total, links = total+float64(l.pairs.Row(i)[j]), links+1
		}
	}
	const faintest = 1e-6 // keeps an outlier tied to the rest
	heat := func(i, j int) float64 {
		return max(faintest, math.Exp(-float64(l.pairs.Row(i)[j])*links/cmp.Or(total, 1)))
	}
	c := newCost(len(graph))
	for i, near := range graph {
		var degree float64
		for _, j := range near {
			degree += heat(i, j)
		}
		c.gains[i] = 1 / math.Sqrt(degree)
	}
	for i, near := range graph {
		row := c.form.Data[i*c.form.Stride:]
		row[i] = 1
		for _, j := range near {
			row[j] = -heat(i, j) * c.gains[i] * c.gains[j]
		}
	}
	return c
}

// hessianCost is the sum of a coordinate's squared second derivatives along the tangent plane of each neighbourhood.
func hessianCost(l landmarks, neighbours [][]int, dimensions, jobs int) (cost, error) {
	// A landmark that is nobody's neighbour would cost nothing wherever it lay.
	for i := range neighbours {
		neighbours[i] = append(neighbours[i], i)
	}
	c, i := newCost(len(neighbours)), 0
	for estimators, err := range parallel.Map(slices.Values(neighbours), jobs, func(near []int) ([][]float64, error) {
		return hessianEstimators(l.rows.Select(near), dimensions)
	}) {
		if err != nil {
			return c, err
		}
		for _, estimator := range estimators {
			c.add(neighbours[i], estimator)
		}
		i++
	}
	return c, nil
}

// hessianEstimators returns an orthonormal basis of the quadratic functions of a
// neighbourhood's tangent coordinates, less the constant and linear ones.
func hessianEstimators(points kernel.Matrix, dimensions int) ([][]float64, error) {
	points.Centre()
	_, tangents, err := eigen(kernel.Gram(points))
	if err != nil {
		return nil, err
	}
	factors := [][]float32{slices.Repeat([]float32{1}, points.Rows)}
	for d := range dimensions {
		factors = append(factors, tangents.Row(d))
	}
	var basis [][]float64
	for a, first := range factors {
		for _, second := range factors[a:] {
			function := make([]float64, points.Rows)
			for i := range function {
				function[i] = float64(first[i]) * float64(second[i])
			}
			for _, earlier := range basis {
				floats.AddScaled(function, -floats.Dot(function, earlier), earlier)
			}
			const rounding = 1e-9
			floats.Scale(1/max(floats.Norm(function, 2), rounding), function)
			basis = append(basis, function)
		}
	}
	return basis[len(factors):], nil
}
