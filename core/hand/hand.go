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
	pooling    apportioner // the stage before the population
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
		r.population, r.pooling, r.cell = p, pooling, pooling.Cell()
	}
	return r, nil
}

// Describe returns the sample of a page. A blank page gives stage.ErrNoWriting.
func (r *Recogniser) Describe(page *raster.Gray) (Sample, error) {
	views, err := r.views(page)
	if err != nil {
		return Sample{}, err
	}
	vector, length := joined(views)
	s, first := Sample{Vector: vector}, views[0]
	if r.population != nil && first.ink.Gray != nil {
		s.Measures = measureHalves(stage.As[stage.Many[stage.Vector]](first.halves))
		s.Measures[noiseMeasure] *= float32(len(views)) / (length * length)
		s.Measures[pointsMeasure], s.Measures[repetitionMeasure] = float32(first.descriptors.Rows), repetition(first.ink.InkRuns())
	}
	return s, nil
}

// view is a page's vector for one way up, with what it was made from.
type view struct {
	vector      []float32
	ink         stage.Image
	descriptors stage.Descriptors
	halves      stage.Parts
}

// views describes a page once, or both ways up if that is in doubt. The mean of the two
// matches the writer's other pages less well than the right one would, but a wrong
// guess would not match them at all.
func (r *Recogniser) views(page *raster.Gray) ([]view, error) {
	first, err := look(r.features, stage.Image{Gray: page})
	if err != nil || !first.ink.Frame.EitherWayUp || r.population == nil {
		return []view{first}, err
	}
	second, err := look(r.features[r.preparation():], first.ink.Turned(2))
	return []view{first, second}, err
}

func look(chain model.Chain, page stage.Image) (v view, err error) {
	value, err := chain.Trace(page, func(_ *model.Step, value stage.Value) {
		switch value := value.(type) {
		case stage.Image:
			v.ink = value
		case stage.Descriptors:
			v.descriptors = value
		case stage.Parts:
			v.halves = value
		}
	})
	if err == nil {
		v.vector = flatten(chain, value)
	}
	return v, err
}

// joined returns the sum of the views' vectors as a unit vector, and the length that it had.
func joined(views []view) (vector []float32, length float32) {
	vector = make([]float32, len(views[0].vector))
	for _, v := range views {
		kernel.AddScaled(vector, v.vector, 1)
	}
	return vector, kernel.Normalise(vector)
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
