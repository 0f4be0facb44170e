// Package fit trains the nets of package nn: the backward pass, batch
// normalisation, dropout and AdamW, on all cores. The browser links none of it.
// It may import nn and kernel.
package fit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/nn"
)

// State is a net in training, with all that is needed to carry on.
type State struct {
	layers nn.Architecture
	clock  clock

	values     numbers
	statistics []moments // each normalised layer's running mean and variance
	// first and second are Adam's moments, laid out as values.all.
	first, second []float32
	momentum      numbers // Muon's; empty until that is used
}

type clock struct {
	Updates int64   // ever made
	Step    int64   // of the current schedule
	Done    float64 // the share of that schedule
}

// numbers holds a value for each trained number of a net.
type numbers struct {
	all    []float32
	layers []layerNumbers // views of all
}

// layerNumbers are one layer's. With batch normalisation, scale and bias come after it.
type layerNumbers struct{ weights, bias, scale []float32 }

type moments struct{ mean, variance []float32 }

func newNumbers(a nn.Architecture) numbers {
	counts, total := make([][3]int, len(a)), 0
	for i := range a {
		if l := &a[i]; l.HasWeights() {
			counts[i] = [3]int{l.FanIn() * l.Channels, l.Channels}
			if l.Norm {
				counts[i][2] = l.Channels
			}
			total += counts[i][0] + counts[i][1] + counts[i][2]
		}
	}
	n := numbers{all: make([]float32, total)}
	rest := n.all
	take := func(count int) (part []float32) {
		part, rest = rest[:count:count], rest[count:]
		return part
	}
	for _, count := range counts {
		n.layers = append(n.layers, layerNumbers{take(count[0]), take(count[1]), take(count[2])})
	}
	return n
}

func newMoments(a nn.Architecture) []moments {
	all := make([]moments, len(a))
	for i, l := range a {
		if l.Norm {
			all[i] = moments{make([]float32, l.Channels), make([]float32, l.Channels)}
		}
	}
	return all
}

// NewState returns an untrained net, with He's random weights.
func NewState(a nn.Architecture, seed uint64) *State {
	s := &State{layers: a, values: newNumbers(a), statistics: newMoments(a)}
	s.first, s.second = make([]float32, len(s.values.all)), make([]float32, len(s.values.all))
	random := rand.New(rand.NewPCG(seed, 0))
	for i, p := range s.values.layers {
		gain := 0.25 // a layer that feeds the loss starts quiet
		if a[i].ReLU || a[i].Norm {
			gain = 2
		}
		spread := math.Sqrt(gain / float64(a[i].FanIn()))
		for j := range p.weights {
			p.weights[j] = float32(random.NormFloat64() * spread)
		}
		for c := range p.scale {
			p.scale[c], s.statistics[i].variance[c] = 1, 1
		}
	}
	return s
}

// Restart keeps what was learnt and begins a new schedule, to train on.
func (s *State) Restart() { s.clock.Step, s.clock.Done = 0, 0 }

// Weights returns the matrices that nn.New takes, with batch normalisation folded in.
func (s *State) Weights() []kernel.Matrix {
	var all []kernel.Matrix
	for i, p := range s.values.layers {
		l := &s.layers[i]
		if !l.HasWeights() {
			continue
		}
		weights := kernel.Matrix{Rows: l.FanIn(), Cols: l.Channels, Data: p.weights}.T()
		bias := kernel.Matrix{Rows: 1, Cols: l.Channels, Data: append([]float32(nil), p.bias...)}
		for c := range p.scale {
			factor := p.scale[c] * inverseSpread(s.statistics[i].variance[c])
			kernel.Scale(weights.Row(c), factor)
			bias.Data[c] -= factor * s.statistics[i].mean[c]
		}
		all = append(all, weights, bias)
	}
	return all
}

// signature starts a checkpoint, and ties it to its architecture.
func (s *State) signature() []byte {
	digest := fnv.New64a()
	for _, l := range s.layers {
		_, _ = fmt.Fprintln(digest, l.Kind, l.From, l.Channels, l.Kernel, l.Stride, l.Dilation, l.Norm, l.ReLU)
	}
	return digest.Sum([]byte("ductus checkpoint 1\n"))
}

func (s *State) parts() []any {
	parts := []any{&s.clock, s.values.all, s.first, s.second}
	for _, m := range s.statistics {
		parts = append(parts, m.mean, m.variance)
	}
	return append(parts, s.momentum.all)
}

// MarshalBinary returns a checkpoint, which LoadState reads.
func (s *State) MarshalBinary() (data []byte, err error) {
	data = s.signature()
	for _, part := range s.parts() {
		if data, err = binary.Append(data, binary.LittleEndian, part); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// LoadState reads a checkpoint of the given architecture.
func LoadState(a nn.Architecture, checkpoint []byte) (*State, error) {
	s := NewState(a, 0)
	rest, ok := bytes.CutPrefix(checkpoint, s.signature())
	if !ok {
		return nil, errors.New("this is not a checkpoint of this net")
	}
	if plain, _ := s.MarshalBinary(); len(checkpoint) > len(plain) { // the rest is Muon's momentum
		s.momentum = newNumbers(a)
	}
	for _, part := range s.parts() {
		n, err := binary.Decode(rest, binary.LittleEndian, part)
		if err != nil {
			return nil, errors.New("the checkpoint is cut short")
		}
		rest = rest[n:]
	}
	if len(rest) > 0 || s.clock.Step < 0 || s.clock.Updates < 0 || !(s.clock.Done >= 0) {
		return nil, errors.New("the checkpoint is damaged")
	}
	return s, nil
}
