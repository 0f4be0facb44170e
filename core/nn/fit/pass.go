package fit

import (
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/nn"
)

// pass takes a group of examples forward and backward. Each worker has one, and
// keeps its memory from step to step.
type pass struct {
	state  *State
	shared *transposed
	traces [][]trace // by layer, then example
	zeros  []float32

	padded  nn.Tensor
	windows kernel.Windows
	pixels  []int32
}

// trace is what one layer keeps of one example for the way back.
type trace struct {
	output, gradient nn.Tensor
	// raw is the output before batch normalisation, or dropout's factors.
	raw     nn.Tensor
	scratch nn.Scratch
}

func newPass(s *State, shared *transposed) *pass {
	widest := 0
	for _, l := range s.layers {
		widest = max(widest, l.Channels)
	}
	return &pass{state: s, shared: shared, traces: make([][]trace, len(s.layers)), zeros: make([]float32, widest)}
}

func (p *pass) run(result *outcome, examples []Example, random *rand.Rand, frozen bool) {
	if result.err = p.shape(examples); result.err != nil {
		return
	}
	layers := p.state.layers
	statistics := result.statistics
	if frozen {
		statistics = p.state.statistics
	}
	for i := 1; i < len(layers); i++ {
		p.forward(i, random)
		if layers[i].Norm {
			if !frozen {
				measure(statistics[i], p.traces[i])
			}
			p.normalise(i, statistics[i])
		}
	}
	result.loss = 0
	for e, t := range p.traces[len(layers)-1] {
		result.loss += examples[e].Loss(t.output, t.gradient)
	}
	clear(result.gradient.all)
	for i := len(layers) - 1; i > 0; i-- {
		if layers[i].ReLU {
			for _, t := range p.traces[i] {
				kernel.Gate(t.gradient.Data, t.output.Data)
			}
		}
		if layers[i].Norm {
			p.normaliseBackward(i, statistics[i], result.gradient.layers[i], frozen)
		}
		for e := range examples {
			p.backward(i, e, result.gradient.layers[i])
		}
	}
}

// shape sizes every trace for the examples, and zeroes the gradients.
func (p *pass) shape(examples []Example) error {
	layers := p.state.layers
	for i := range layers {
		if cap(p.traces[i]) < len(examples) {
			p.traces[i] = make([]trace, len(examples))
		}
		p.traces[i] = p.traces[i][:len(examples)]
	}
	for e, example := range examples {
		sizes, err := layers.Sizes(example.Input)
		if err != nil {
			return err
		}
		for i, size := range sizes {
			l, t := &layers[i], &p.traces[i][e]
			t.gradient.Resize(size.H, size.W, l.Channels)
			clear(t.gradient.Data)
			if i == 0 {
				t.output = example.Input
				continue
			}
			t.output.Resize(size.H, size.W, l.Channels)
			if l.Norm || l.Kind == nn.Dropout {
				t.raw.Resize(size.H, size.W, l.Channels)
			}
		}
	}
	return nil
}

// inputs returns the traces that layer i reads for example e.
func (p *pass) inputs(i, e int) (first, last *trace) {
	from := p.state.layers[i].From
	return &p.traces[from[0]][e], &p.traces[from[len(from)-1]][e]
}

func (p *pass) forward(i int, random *rand.Rand) {
	l, values := p.state.layers[i], p.state.values.layers[i]
	parameters := nn.Parameters{Weights: values.weights, Bias: values.bias}
	if l.Norm {
		l.ReLU, parameters.Bias = false, p.zeros[:l.Channels] // both come after the normalisation
	}
	for e := range p.traces[i] {
		t := &p.traces[i][e]
		first, last := p.inputs(i, e)
		dst := t.output
		if l.Norm {
			dst = t.raw
		}
		l.Apply(dst, first.output, last.output, parameters, &t.scratch)
		if l.Kind == nn.Dropout {
			drop(t, l.Rate, random)
		}
	}
}

// drop zeroes a share of the output, and raises the rest to keep its mean.
func drop(t *trace, rate float64, random *rand.Rand) {
	const levels = 1 << 16
	kept, limit := float32(1/(1-rate)), uint64(rate*levels)
	var bits uint64
	for j := range t.raw.Data {
		if j%4 == 0 {
			bits = random.Uint64()
		}
		t.raw.Data[j] = kept
		if bits%levels < limit {
			t.raw.Data[j] = 0
		}
		t.output.Data[j] *= t.raw.Data[j]
		bits /= levels
	}
}

// backward adds layer i's part to its inputs' gradients and to sums, for example e.
func (p *pass) backward(i, e int, sums layerNumbers) {
	l, t := &p.state.layers[i], &p.traces[i][e]
	first, last := p.inputs(i, e)
	switch l.Kind {
	case nn.Conv, nn.Dense:
		p.weightGradient(l, t, sums)
		if l.From[0] != 0 {
			p.inputGradient(i, first.gradient, t.gradient)
		}
	case nn.MaxPool:
		padded := t.scratch.Padded
		p.padded.Place(nn.Tensor{C: padded.C}, nn.Size{H: padded.H, W: padded.W}, nn.Size{}, 0)
		kernel.RouteToMax(p.padded.Data, t.scratch.Windows, t.output.Data, t.gradient.Data, l.Channels)
		addOverlap(first.gradient, p.padded, l.Pad)
	case nn.AvgPool, nn.Mean:
		l.Averages(t.gradient, first.gradient, func(pooled, pixel []float32, share float32) {
			kernel.AddScaled(pixel, pooled, share)
		})
	case nn.Add:
		addOverlap(first.gradient, t.gradient, nn.Size{})
		addOverlap(last.gradient, t.gradient, nn.Size{})
	case nn.Dropout:
		for j, factor := range t.raw.Data {
			first.gradient.Data[j] += factor * t.gradient.Data[j]
		}
	default:
		l.Moves(t.gradient, first.gradient, last.gradient, func(to, from []float32) {
			kernel.AddScaled(from, to, 1)
		})
	}
}

// addOverlap adds to dst the part of src that starts at offset, as far as both reach.
func addOverlap(dst, src nn.Tensor, offset nn.Size) {
	n := min(dst.W, src.W-offset.W) * dst.C
	for y := range min(dst.H, src.H-offset.H) {
		kernel.AddScaled(dst.Row(y)[:n], src.Row(y + offset.H)[offset.W*src.C:][:n], 1)
	}
}
