package classify

import (
	"errors"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

var errNoConvergence = errors.New("the support vector machine does not settle: lower c")

// separate fits the soft-margin machine that tells one class from the rest, by sequential
// minimal optimisation with the second-order choice of pairs (Fan, Chen and Lin, 2005).
// It fills weights, which must be zero, with each sample's signed dual coefficient.
func separate(weights []float32, gram kernel.Matrix, classes []int, class int, c float32) (bias float32, err error) {
	const (
		tolerance = 1e-3
		flattest  = 1e-9 // stands in for the curvature between equal samples
		certain   = 20   // the output where there is nothing to tell apart
	)
	if !slices.Contains(classes, class) {
		return -certain, nil
	}
	if slices.Min(classes) == slices.Max(classes) {
		return certain, nil
	}
	// Each weight stays between its floor and floor+c. A residual is a sample's
	// target less the machine's output without its bias.
	n := len(classes)
	floors, residuals, diagonal := make([]float32, n), make([]float32, n), make([]float32, n)
	for i := range n {
		floors[i], residuals[i], diagonal[i] = -c, -1, gram.Row(i)[i]
		if classes[i] == class {
			floors[i], residuals[i] = 0, 1
		}
	}
	for range max(1_000_000, 200*n) {
		up, highest := 0, float32(math.Inf(-1))
		for i, r := range residuals {
			if r > highest && weights[i] < floors[i]+c {
				up, highest = i, r
			}
		}
		down, lowest, bestGain, step, row := 0, highest, float32(0), float32(0), gram.Row(up)
		for j, r := range residuals {
			if r >= highest || weights[j] <= floors[j] {
				continue
			}
			if r < lowest {
				lowest = r
			}
			gap, curvature := highest-r, diagonal[up]+diagonal[j]-2*row[j]
			if curvature < flattest {
				curvature = flattest
			}
			if gap*gap > bestGain*curvature {
				down, bestGain, step = j, gap*gap/curvature, gap/curvature
			}
		}
		if highest-lowest < tolerance {
			return settledBias(weights, floors, residuals, c), nil
		}
		// A weight that reaches its bound is put exactly on it, or rounding would leave it free.
		roomUp, roomDown := floors[up]+c-weights[up], weights[down]-floors[down]
		step = min(step, roomUp, roomDown)
		weights[up], weights[down] = weights[up]+step, weights[down]-step
		if step == roomUp {
			weights[up] = floors[up] + c
		}
		if step == roomDown {
			weights[down] = floors[down]
		}
		kernel.AddScaled(residuals, row, -step)
		kernel.AddScaled(residuals, gram.Row(down), step)
	}
	return 0, errNoConvergence
}

// settledBias is the middle of the range that the samples on and beyond the margin allow.
func settledBias(weights, floors, residuals []float32, c float32) float32 {
	least, most := float32(math.Inf(-1)), float32(math.Inf(1))
	for i, r := range residuals {
		if weights[i] < floors[i]+c {
			least = max(least, r)
		}
		if weights[i] > floors[i] {
			most = min(most, r)
		}
	}
	return (least + most) / 2
}
