package model

import (
	"fmt"

	"github.com/ductus-project/ductus/core/stage"
)

// MaxValueBytes bounds what one step may make of one page. Each stage's parameters have a range,
// but a recipe can cut a page into parts, enlarge each and cut them again, without end.
const MaxValueBytes = 512 << 20

// A budget adds up the results that a step gathers from its parts or branches.
type budget int

func (b *budget) spend(s *Step, v stage.Value) error {
	if *b += budget(bytesOf(v)); *b > MaxValueBytes {
		return fmt.Errorf("step %s makes more than %d MB of one page: the model or recipe is damaged", s.ID, MaxValueBytes>>20)
	}
	return nil
}

func bytesOf(v stage.Value) int {
	const overhead, float = 128, 4
	size := overhead
	switch v := v.(type) {
	case stage.Parts:
		for _, part := range v {
			size += bytesOf(part)
		}
	case stage.Image:
		size += len(v.Pix)
	case stage.Descriptors:
		size += float * len(v.Data)
	case stage.Sequence:
		size += float * len(v.Data)
	case stage.Vector:
		size += float * len(v)
	case stage.Scores:
		size += float * len(v)
	}
	return size
}
