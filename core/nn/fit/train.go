package fit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/nn"
)

// Example is one input and the way to judge the net's answer to it.
type Example struct {
	Input nn.Tensor
	// Loss returns the loss of an output, and writes its derivative by each of
	// the output's values to gradient, which comes zeroed.
	Loss func(output, gradient nn.Tensor) float64
}

// Options steer Train. The schedule ends after Steps or Limit, whichever comes
// first; one of them must be set. Without a Limit, the result does not depend on
// the number of workers, nor on stopping and resuming.
type Options struct {
	Steps int
	Limit time.Duration

	Batch   int     // examples a step; 0 means 32
	Group   int     // examples normalised together, on one worker; 0 means 8
	Rate    float64 // AdamW's highest learning rate; 0 means 0.003
	Decay   float64 // AdamW's weight decay
	Muon    float64 // if not 0, the highest rate of Muon, which then trains the inner layers' weights
	Seed    uint64
	Workers int // 0 means one for each core

	// Progress is called after each step. An error from it stops the training.
	Progress func(Progress) error
	// Checkpoint gets the state for LoadState once a minute, and at the end.
	Checkpoint func([]byte) error
}

// Progress says how far the training is.
type Progress struct {
	Step int
	Done float64 // from 0 to 1
	Loss float64 // the mean over this step's examples
}

const (
	warmUp = 0.03 // the share of the schedule in which the rate rises
	// From this share on, batch normalisation uses its running statistics, so
	// that the net ends its training exactly as it will be run.
	freezeFrom = 0.9

	firstMemory, secondMemory = 0.9, 0.99 // Adam's β₁ and β₂
	statisticsMemory          = 0.98
)

// Train runs the rest of the state's schedule. draw makes one example from the
// random source alone, and is called from all workers at once.
func Train(s *State, draw func(*rand.Rand) Example, o Options) error {
	if o.Steps <= 0 && o.Limit <= 0 {
		return errors.New("training needs a number of steps or a time limit")
	}
	if o.Batch < 0 || o.Group < 0 || o.Workers < 0 || o.Rate < 0 {
		return errors.New("training's batch, group, workers and rate cannot be negative")
	}
	t := newTrainer(s, o)
	start, doneAtStart, saved := time.Now(), s.clock.Done, time.Now()
	for s.clock.Done < 1 {
		loss, err := t.step(draw)
		if err != nil {
			return fmt.Errorf("training step %d: %w", s.clock.Step+1, err)
		}
		s.clock.Step++
		if o.Steps > 0 {
			s.clock.Done = max(s.clock.Done, float64(s.clock.Step)/float64(o.Steps))
		}
		if o.Limit > 0 {
			s.clock.Done = max(s.clock.Done, doneAtStart+time.Since(start).Seconds()/o.Limit.Seconds())
		}
		if o.Progress != nil {
			err = o.Progress(Progress{Step: int(s.clock.Step), Done: min(1, s.clock.Done), Loss: loss})
		}
		if o.Checkpoint != nil && (err != nil || s.clock.Done >= 1 || time.Since(saved) > time.Minute) {
			err, saved = errors.Join(err, s.save(o.Checkpoint)), time.Now()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *State) save(keep func([]byte) error) error {
	data, err := s.MarshalBinary()
	if err != nil {
		return err
	}
	return keep(data)
}

type trainer struct {
	state   *State
	options Options
	workers []*pass
	groups  []outcome
	shared  *transposed
}

// outcome is what one group of examples gives.
type outcome struct {
	loss       float64
	gradient   numbers
	statistics []moments
	err        error
}

func newTrainer(s *State, o Options) *trainer {
	o.Batch, o.Group, o.Rate = cmp.Or(o.Batch, 32), cmp.Or(o.Group, 8), cmp.Or(o.Rate, 0.003)
	t := &trainer{state: s, options: o, shared: newTransposed(s.layers)}
	for range (o.Batch + o.Group - 1) / o.Group {
		t.groups = append(t.groups, outcome{gradient: newNumbers(s.layers), statistics: newMoments(s.layers)})
	}
	for range min(len(t.groups), cmp.Or(o.Workers, runtime.GOMAXPROCS(0))) {
		t.workers = append(t.workers, newPass(s, t.shared))
	}
	return t
}

func (t *trainer) step(draw func(*rand.Rand) Example) (float64, error) {
	s, o := t.state, t.options
	frozen := s.clock.Done >= freezeFrom
	t.shared.update(s)
	var running sync.WaitGroup
	for w, worker := range t.workers {
		running.Go(func() {
			for g := w; g < len(t.groups); g += len(t.workers) {
				random := rand.New(rand.NewPCG(o.Seed, uint64(s.clock.Updates)<<16|uint64(g)))
				examples := make([]Example, (g+1)*o.Batch/len(t.groups)-g*o.Batch/len(t.groups))
				for i := range examples {
					examples[i] = draw(random)
				}
				worker.run(&t.groups[g], examples, random, frozen)
			}
		})
	}
	running.Wait()

	loss, gradient := 0.0, t.groups[0].gradient
	for g, group := range t.groups {
		if group.err != nil {
			return 0, group.err
		}
		loss += group.loss / float64(o.Batch)
		if g > 0 {
			kernel.AddScaled(gradient.all, group.gradient.all, 1)
		}
	}
	length := math.Sqrt(float64(kernel.Dot(gradient.all, gradient.all)))
	if sum := loss + length; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return 0, errors.New("the loss or its gradient is not a finite number")
	}
	if !frozen {
		t.trackStatistics()
	}
	// The mean gradient is clipped to length 1, so one odd example cannot upset Adam's moments.
	factor := float32(1 / max(length, float64(o.Batch)))
	if o.Muon > 0 {
		t.muon(gradient, factor, float32(o.Muon*schedule(s.clock.Done)))
	}
	s.adamW(gradient, factor, o.Rate*schedule(s.clock.Done), o.Decay)
	return loss, nil
}

// schedule is the learning rate's share of its peak: a short rise, then half a cosine.
func schedule(done float64) float64 {
	return min(1, 0.05+done/warmUp) * (1 + math.Cos(math.Pi*done)) / 2
}

func (t *trainer) trackStatistics() {
	s := t.state
	keep := float32(min(statisticsMemory, float64(s.clock.Updates)/float64(s.clock.Updates+3)))
	share := (1 - keep) / float32(len(t.groups))
	for i, running := range s.statistics {
		kernel.Scale(running.mean, keep)
		kernel.Scale(running.variance, keep)
		for _, group := range t.groups {
			kernel.AddScaled(running.mean, group.statistics[i].mean, share)
			kernel.AddScaled(running.variance, group.statistics[i].variance, share)
		}
	}
}

// adamW makes one update (Loshchilov and Hutter, 2019) from gradient times factor.
// Biases and scales do not decay.
func (s *State) adamW(gradient numbers, factor float32, rate, decay float64) {
	s.clock.Updates++
	for _, p := range s.values.layers {
		kernel.Scale(p.weights, float32(1-rate*decay))
	}
	updates := float64(s.clock.Updates)
	size := float32(rate * math.Sqrt(1-math.Pow(secondMemory, updates)) / (1 - math.Pow(firstMemory, updates)))
	rates := kernel.AdamRates{Gradient: factor, First: firstMemory, Second: secondMemory, Step: size}
	kernel.Adam(s.values.all, s.first, s.second, gradient.all, rates)
}
