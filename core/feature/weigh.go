package feature

import (
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

type weigh struct {
	By float64 `param:"by" range:"0.000001,1000000"`
}

// WeighStage multiplies a vector, so that one branch counts for more or less once they are joined.
func WeighStage() stage.Definition {
	return stage.Define("weigh", "Multiplies the vector, to set how much its branch counts.", &weigh{By: 1})
}

func (s *weigh) Apply(v stage.Vector) (stage.Vector, error) {
	v = slices.Clone(v)
	kernel.Scale(v, float32(s.By))
	return v, nil
}
