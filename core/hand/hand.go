// Package hand says who wrote a page: it describes pages, searches known ones,
// compares and groups. It imports model and the building blocks below it.
//
// Describing is the costly step, and is done once for each page. Everything
// else works on the resulting samples.
package hand

import (
	"errors"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// Recogniser tells hands apart with one model. It is safe for concurrent use.
type Recogniser struct {
	Model    *model.Model
	features model.Chain
	// population is nil for a model without that stage, which ranks but gives no verdict.
	population *population
	// cell is the length of one centre's part of a vector, or 0 if it is not made of such parts.
	cell int
}

// Sample is what a model makes of one page.
type Sample struct {
	Vector   []float32
	Measures map[string]float32
}

// New returns a recogniser for any model that makes vectors of a page. A
// classifier at the model's end is left out.
func New(m *model.Model) (*Recogniser, error) {
	features := m.Chain.Features()
	if features == nil {
		return nil, errors.New("the model makes no vector of a page, so it cannot tell hands apart")
	}
	r := &Recogniser{Model: m, features: features}
	if p, ok := features[len(features)-1].Stage.(*population); ok {
		pooling, ok := features[len(features)-2].Stage.(apportioner)
		if !ok || pooling.Cell() == 0 || p.Mean.Cols%pooling.Cell() != 0 {
			return nil, errors.New("the model's population does not fit the stage before it")
		}
		r.population, r.cell = p, pooling.Cell()
	}
	return r, nil
}

// Describe returns the sample of a page. A blank page gives stage.ErrNoWriting.
func (r *Recogniser) Describe(page *raster.Gray) (Sample, error) {
	var ink stage.Image
	var points int
	var halves stage.Parts
	value, err := r.features.Trace(stage.Image{Gray: page}, func(_ *model.Step, v stage.Value) {
		switch v := v.(type) {
		case stage.Image:
			ink = v
		case stage.Descriptors:
			points = v.Rows
		case stage.Parts:
			halves = v
		}
	})
	if err != nil {
		return Sample{}, err
	}
	s := Sample{Vector: flatten(r.features, value)}
	if r.population != nil && ink.Gray != nil {
		s.Measures = measureHalves(stage.As[stage.Many[stage.Vector]](halves))
		s.Measures[pointsMeasure], s.Measures[repetitionMeasure] = float32(points), repetition(ink.InkRuns())
	}
	if ink.Frame.EitherWayUp && s.Measures != nil {
		return r.withOtherWayUp(s, ink)
	}
	return s, nil
}

// withOtherWayUp returns the mean of a sample and that of its ink upside down. It
// matches the writer's other pages less well than the right way up would, but a
// wrong guess would not match them at all.
func (r *Recogniser) withOtherWayUp(s Sample, ink stage.Image) (Sample, error) {
	value, err := r.features[r.preparation():].Run(ink.Turned(2))
	if err != nil {
		return Sample{}, err
	}
	kernel.AddScaled(s.Vector, flatten(r.features, value), 1)
	length := kernel.Normalise(s.Vector)
	s.Measures[noiseMeasure] *= 2 / (length * length)
	return s, nil
}

// preparation counts the model's first steps, which make one picture of another.
func (r *Recogniser) preparation() int {
	return slices.IndexFunc(r.features, func(step *model.Step) bool { return step.Gives != stage.Image{}.Type() })
}

// flatten makes one unit vector of a chain's result: the parts of a page are
// averaged, and branches are set end to end.
func flatten(chain model.Chain, value stage.Value) []float32 {
	var vector []float32
	if last := chain[len(chain)-1]; last.Branches != nil {
		for i, branch := range last.Branches {
			vector = append(vector, flatten(branch.Chain, value.(stage.Parts)[i])...)
		}
	} else {
		for _, leaf := range stage.Leaves(value) {
			part := leaf.(stage.Vector)
			vector = append(vector, make([]float32, max(0, len(part)-len(vector)))...)
			kernel.AddScaled(vector[:len(part)], part, 1)
		}
	}
	kernel.Normalise(vector)
	return vector
}

// Ink returns the picture that the model judges: the last that it makes of the whole page.
func (r *Recogniser) Ink(page *raster.Gray) (stage.Image, error) {
	value, err := r.features[:r.preparation()].Run(stage.Image{Gray: page})
	ink, _ := value.(stage.Image)
	return ink, err
}
