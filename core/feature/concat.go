package feature

import (
	"slices"

	"github.com/ductus-project/ductus/core/stage"
)

type concat struct{}

// ConcatStage joins vectors end to end.
func ConcatStage() stage.Definition {
	return stage.Define("concat", "Joins the vectors of branches, or of a page's parts, end to end.", &concat{})
}

func (*concat) Apply(parts stage.Many[stage.Vector]) (stage.Vector, error) {
	return slices.Concat(parts...), nil
}
