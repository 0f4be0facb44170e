package feature

import (
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

type normalise struct {
	Root bool `param:"root"`
}

// NormaliseStage scales a vector to unit length. On a histogram, taking roots
// first turns the Euclidean distance into Hellinger's.
func NormaliseStage() stage.Definition {
	return stage.Define("normalise", "Scales to unit length, after signed square roots if root is set.", &normalise{})
}

func (s *normalise) inPlace(v []float32) {
	if s.Root {
		kernel.SignedRoot(v)
	}
	kernel.Normalise(v)
}

func (s *normalise) Apply(v stage.Vector) (stage.Vector, error) {
	v = slices.Clone(v)
	s.inPlace(v)
	return v, nil
}

type localNormalise normalise

// LocalNormaliseStage does the same for each descriptor of a set.
func LocalNormaliseStage() stage.Definition {
	return stage.Define("normalise", "Scales each descriptor to unit length, after signed square roots if root is set.", &localNormalise{})
}

func (s *localNormalise) Apply(d stage.Descriptors) (stage.Descriptors, error) {
	d.Data = slices.Clone(d.Data)
	for i := range d.Rows {
		(*normalise)(s).inPlace(d.Row(i))
	}
	return d, nil
}
