package catalog

import (
	"github.com/ductus-project/ductus/core/feature"
	"github.com/ductus-project/ductus/core/reduce"
	"github.com/ductus-project/ductus/core/stage"
)

// All returns every stage.
func All() []stage.Definition {
	return append(Shipped(),
		feature.ConcatStage(),
		reduce.PCAStage(),
	)
}
