package model

import (
	"fmt"

	"github.com/ductus-project/ductus/core/stage"
)

// maxValueBytes bounds what one step may make of one page. Each stage's parameters have a range,
// but a recipe can cut a page into parts, enlarge each and cut them again, without end.
const maxValueBytes = 512 << 20

// A budget adds up the results that a step gathers from its parts or branches.
type budget int

func (b *budget) spend(s *Step, v stage.Value) error {
	if *b += budget(stage.Bytes(v)); *b > maxValueBytes {
		return fmt.Errorf("step %s makes more than %d MB of one page: the model or recipe is damaged", s.ID, maxValueBytes>>20)
	}
	return nil
}
