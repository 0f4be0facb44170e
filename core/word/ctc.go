package word

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// leastChance keeps every spelling possible, so that no logarithm is infinite.
const leastChance = 1e-12

// softmax turns each row of a net's output into the chances of the classes.
func softmax(logits kernel.Matrix) kernel.Matrix {
	chances := kernel.NewMatrix(logits.Rows, logits.Cols)
	for t := range logits.Rows {
		row := chances.Row(t)
		copy(row, logits.Row(t))
		kernel.Softmax(row)
		for c, chance := range row {
			if chance < leastChance {
				row[c] = leastChance
			}
		}
	}
	return chances
}

// ctcLoss returns minus the logarithm of the chance of a spelling, summed over
// all the ways to lay it along the steps (Graves and others, 2006), and writes
// its derivative by each logit to gradient. A spelling too long for the steps
// teaches nothing: its loss is 0 and gradient is left alone.
func ctcLoss(logits kernel.Matrix, spelling []class, gradient []float32) float64 {
	chances, steps := softmax(logits), logits.Rows
	states := make([]class, 2*len(spelling)+1) // the letters, with blanks around each
	for i, c := range spelling {
		states[2*i+1] = c
	}
	n := len(states)
	canSkipTo := func(s int) bool { return s >= 2 && s < n && states[s] != states[s-2] }

	// Each step's row is scaled to add up to 1, and the scales make the loss.
	forward, loss := make([]float64, (steps+1)*n), 0.0
	forward[0] = 1
	for t := range steps {
		before, now := forward[t*n:][:n], forward[(t+1)*n:][:n]
		for s, c := range states {
			now[s] = before[s]
			if s > 0 {
				now[s] += before[s-1]
			}
			if canSkipTo(s) {
				now[s] += before[s-2]
			}
			now[s] *= float64(chances.Row(t)[c])
		}
		loss -= math.Log(rescale(now))
	}

	backward := make([]float64, n+2)
	backward[n-1], backward[max(0, n-2)] = 1, 1
	for t := steps - 1; t >= 0; t-- {
		visits := forward[(t+1)*n:][:n]
		for s := range visits {
			visits[s] *= backward[s]
		}
		sum := rescale(visits)
		if sum == 0 {
			return 0
		}
		if t == steps-1 {
			loss -= math.Log(sum)
		}
		slope := gradient[t*logits.Cols:]
		copy(slope, chances.Row(t))
		for s, c := range states {
			slope[c] -= float32(visits[s])
			backward[s] *= float64(chances.Row(t)[c])
		}
		for s := range states {
			backward[s] += backward[s+1]
			if canSkipTo(s + 2) {
				backward[s] += backward[s+2]
			}
		}
		rescale(backward)
	}
	return loss
}

// rescale divides values by their sum, which it returns.
func rescale(values []float64) float64 {
	var sum float64
	for _, v := range values {
		sum += v
	}
	for i, v := range values {
		values[i] = 0
		if v > 1e-150*sum { // less would end in slow subnormal numbers
			values[i] = v / sum
		}
	}
	return sum
}
