package fit

import (
	"github.com/ductus-project/ductus/core/kernel"
)

// muon updates the weights of the layers between the first and the last by
// Muon (Jordan and others, 2024): momentum whose singular values are all brought
// near 1, so that rare directions learn as fast as common ones. It zeroes the
// gradient that it has used, which leaves those weights at rest under Adam.
func (t *trainer) muon(gradient numbers, factor, rate float32) {
	const memory = 0.95
	if t.state.momentum.all == nil {
		t.state.momentum = newNumbers(t.state.layers)
	}
	var layers []int
	for i := range t.state.layers {
		if t.state.layers[i].HasWeights() {
			layers = append(layers, i)
		}
	}
	for _, i := range layers[1:max(1, len(layers)-1)] {
		l, slope, momentum := &t.state.layers[i], gradient.layers[i].weights, t.state.momentum.layers[i].weights
		kernel.Scale(slope, factor)
		kernel.Scale(momentum, memory)
		kernel.AddScaled(momentum, slope, 1)
		kernel.AddScaled(slope, momentum, memory) // Nesterov's look ahead
		step := orthogonalised(kernel.Matrix{Rows: l.FanIn(), Cols: l.Channels, Data: slope})
		kernel.AddScaled(t.state.values.layers[i].weights, step.Data, -rate)
		clear(slope)
	}
}

// orthogonalised returns x with its singular values moved to between about 0.7
// and 1.2, by a quintic Newton-Schulz iteration. It may change x.
func orthogonalised(x kernel.Matrix) kernel.Matrix {
	const a, b, c = 3.4445, -4.7750, 2.0315
	kernel.Normalise(x.Data)
	for range 5 {
		gram := kernel.TMatMul(x, x)
		polynomial := kernel.MatMul(gram, gram)
		kernel.Scale(polynomial.Data, c)
		kernel.AddScaled(polynomial.Data, gram.Data, b)
		for i := range polynomial.Rows {
			polynomial.Row(i)[i] += a
		}
		x = kernel.MatMul(x, polynomial)
	}
	return x
}
