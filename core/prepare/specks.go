package prepare

import (
	"slices"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

type removeSpecks struct {
	Area int `param:"area" range:"1,100000"` // the fewest pixels that are not a speck
}

// RemoveSpecksStage erases the smallest components of a binary image.
func RemoveSpecksStage() stage.Definition {
	return stage.Define("remove-specks", "Erases pieces of ink with fewer pixels than the area.", &removeSpecks{Area: 10})
}

func (s *removeSpecks) Apply(page stage.Image) (stage.Image, error) {
	specks := slices.DeleteFunc(page.Components(), func(c raster.Component) bool { return c.Area >= s.Area })
	return page.With(without(page.Gray, specks)), nil
}
