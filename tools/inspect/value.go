package inspect

import (
	"fmt"

	"github.com/ductus-project/ductus/core/feature"
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// Shape says in a few words what a value holds.
func Shape(value stage.Value) string {
	switch v := value.(type) {
	case stage.Parts:
		return fmt.Sprintf("%d parts; the first: %s", len(v), Shape(v[0]))
	case stage.Image:
		return fmt.Sprintf("image, %d×%d", v.W, v.H)
	case feature.Codes:
		return fmt.Sprintf("%d kinds of code, %d×%d", v.Count, v.W, v.H)
	case stage.Descriptors:
		return fmt.Sprintf("%d descriptors of %d values", v.Rows, v.Cols)
	case stage.Sequence:
		return fmt.Sprintf("%d steps of %d values", v.Rows, v.Cols)
	case stage.Vector:
		return fmt.Sprintf("vector of %d values", len(v))
	case stage.Scores:
		return fmt.Sprintf("%d scores", len(v))
	case stage.Lines:
		return fmt.Sprintf("%d lines", len(v))
	}
	return value.Type().String()
}

// Rows gives the numbers of a single value as a table, or no rows for a value of another kind.
func Rows(value stage.Value) kernel.Matrix {
	switch v := value.(type) {
	case stage.Vector:
		return kernel.RowMatrix(v)
	case stage.Scores:
		return kernel.RowMatrix(v)
	case stage.Descriptors:
		return v.Matrix
	case stage.Sequence:
		return v.Matrix
	}
	return kernel.Matrix{}
}
