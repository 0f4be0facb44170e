package fit

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// Batch normalisation (Ioffe and Szegedy, 2015), over one group of examples.

func inverseSpread(variance float32) float32 {
	return float32(1 / math.Sqrt(float64(variance)+1e-5))
}

func pixelCount(traces []trace) float32 {
	count := 0
	for _, t := range traces {
		count += t.raw.H * t.raw.W
	}
	return float32(count)
}

// measure sets m to each channel's mean and variance.
func measure(m moments, traces []trace) {
	clear(m.mean)
	clear(m.variance)
	for _, t := range traces {
		kernel.SumChannels(m.mean, m.variance, t.raw.Data, t.raw.Data)
	}
	count := pixelCount(traces)
	for c := range m.mean {
		m.mean[c] /= count
		m.variance[c] = max(0, m.variance[c]/count-m.mean[c]*m.mean[c])
	}
}

func newMix(channels int) kernel.ChannelMix {
	all := make([]float32, 3*channels)
	return kernel.ChannelMix{A: all[:channels], B: all[channels : 2*channels], Offset: all[2*channels:]}
}

func (p *pass) normalise(i int, m moments) {
	values, mix := p.state.values.layers[i], newMix(len(m.mean))
	for c := range m.mean {
		mix.A[c] = values.scale[c] * inverseSpread(m.variance[c])
		mix.Offset[c] = values.bias[c] - mix.A[c]*m.mean[c]
	}
	for _, t := range p.traces[i] {
		kernel.MixChannels(t.output.Data, t.raw.Data, t.raw.Data, mix)
		if p.state.layers[i].ReLU {
			kernel.Rectify(t.output.Data)
		}
	}
}

// normaliseBackward turns each trace's gradient into that of its raw output, and
// sets the gradients of scale and bias. Frozen statistics do not depend on the input.
func (p *pass) normaliseBackward(i int, m moments, sums layerNumbers, frozen bool) {
	for _, t := range p.traces[i] {
		kernel.SumChannels(sums.bias, sums.scale, t.gradient.Data, t.raw.Data)
	}
	values, mix, count := p.state.values.layers[i], newMix(len(m.mean)), pixelCount(p.traces[i])
	for c, mean := range m.mean {
		inverse := inverseSpread(m.variance[c])
		sums.scale[c] = (sums.scale[c] - mean*sums.bias[c]) * inverse
		mix.A[c] = values.scale[c] * inverse
		if !frozen {
			mix.B[c] = -mix.A[c] * inverse * sums.scale[c] / count
			mix.Offset[c] = -mix.A[c]*sums.bias[c]/count - mix.B[c]*mean
		}
	}
	for _, t := range p.traces[i] {
		kernel.MixChannels(t.gradient.Data, t.gradient.Data, t.raw.Data, mix)
	}
}
