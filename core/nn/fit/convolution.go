package fit

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/nn"
)

// weightGradient adds the windows' transpose times the output's gradient to sums.
func (p *pass) weightGradient(l *nn.Layer, t *trace, sums layerNumbers) {
	p.pixels = p.pixels[:0]
	for k := range l.FanIn() {
		p.pixels = append(p.pixels, int32(k*l.Channels))
	}
	kernel.MulWindows(kernel.Outputs{Data: sums.weights, Rows: p.pixels, N: l.Channels}, t.scratch.Windows.T(), t.gradient.Data)
	if !l.Norm {
		unused := make([]float32, l.Channels)
		kernel.SumChannels(sums.bias, unused, t.gradient.Data, t.gradient.Data)
	}
}

// A convolution's gradient by its input is one convolution of the output's
// gradient for each phase: the input pixels that lie alike under the stride,
// and so are met by the same taps.
type phase struct {
	first   nn.Size   // the phase's first input pixel
	taps    []int     // by their number in the kernel
	shifts  []nn.Size // the output pixel that meets the first input pixel, for each tap
	weights []float32 // a row of input channels for each tap and output channel
}

// transposed holds each layer's phases. All workers read it.
type transposed struct{ layers [][]phase }

func newTransposed(a nn.Architecture) *transposed {
	t := &transposed{layers: make([][]phase, len(a))}
	for i := range a {
		if l := &a[i]; l.HasWeights() && l.From[0] != 0 {
			t.layers[i] = phasesOf(l)
		}
	}
	return t
}

func phasesOf(l *nn.Layer) (phases []phase) {
	for n := range l.Stride.H * l.Stride.W {
		p := phase{first: nn.Size{H: n / l.Stride.W, W: n % l.Stride.W}}
		for tap := range l.Kernel.H * l.Kernel.W {
			down := p.first.H + l.Pad.H - tap/l.Kernel.W*l.Dilation.H
			across := p.first.W + l.Pad.W - tap%l.Kernel.W*l.Dilation.W
			if down%l.Stride.H == 0 && across%l.Stride.W == 0 {
				p.taps = append(p.taps, tap)
				p.shifts = append(p.shifts, nn.Size{H: down / l.Stride.H, W: across / l.Stride.W})
			}
		}
		if p.weights = make([]float32, len(p.taps)*l.Channels*l.In); len(p.taps) > 0 {
			phases = append(phases, p)
		}
	}
	return phases
}

// update copies the state's weights in.
func (t *transposed) update(s *State) {
	for i, phases := range t.layers {
		in, out := s.layers[i].In, s.layers[i].Channels
		for _, p := range phases {
			for j, tap := range p.taps {
				from, to := s.values.layers[i].weights[tap*in*out:], p.weights[j*in*out:]
				for c := range in {
					for o, w := range from[c*out:][:out] {
						to[o*in+c] = w
					}
				}
			}
		}
	}
}

// inputGradient adds to dst what the gradient of layer i's output means for its input.
func (p *pass) inputGradient(i int, dst, gradient nn.Tensor) {
	stride, phases := p.state.layers[i].Stride, p.shared.layers[i]
	var before, after nn.Size
	for _, ph := range phases {
		for _, shift := range ph.shifts {
			before = nn.Size{H: max(before.H, -shift.H), W: max(before.W, -shift.W)}
			after = nn.Size{H: max(after.H, shift.H), W: max(after.W, shift.W)}
		}
	}
	count := func(first nn.Size) nn.Size {
		return nn.Size{H: (dst.H - first.H + stride.H - 1) / stride.H, W: (dst.W - first.W + stride.W - 1) / stride.W}
	}
	most := count(nn.Size{})
	p.padded.Place(gradient, nn.Size{H: before.H + most.H + after.H, W: before.W + most.W + after.W}, before, 0)
	w := &p.windows
	w.Data = p.padded.Data
	for _, ph := range phases {
		w.Rows = p.padded.Offsets(w.Rows[:0], nn.Size{}, nn.Size{H: 1, W: 1}, count(ph.first))
		w.Cols = w.Cols[:0]
		for _, shift := range ph.shifts {
			start := ((before.H+shift.H)*p.padded.W + before.W + shift.W) * gradient.C
			for c := range gradient.C {
				w.Cols = append(w.Cols, int32(start+c))
			}
		}
		p.pixels = dst.Offsets(p.pixels[:0], ph.first, stride, count(ph.first))
		kernel.MulWindows(kernel.Outputs{Data: dst.Data, Rows: p.pixels, N: dst.C}, *w, ph.weights)
	}
}
