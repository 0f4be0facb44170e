package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/stage"
)

// A model file spells out every parameter, so one whose default cannot be read back would never load.
func TestEveryStageReadsBackItsDefaultsAndHasItsOwnName(t *testing.T) {
	taken := map[[2]string]bool{}
	for _, d := range All() {
		name := [2]string{d.Name, d.In.Kind}
		if taken[name] || d.Doc == "" {
			t.Errorf("%s on %s is listed twice, or has no description", d.Name, d.In)
		}
		taken[name], d.In = true, stage.Image{}.Type()
		written := model.Chain{{Definition: d, Stage: d.New()}}.Recipe().String()
		recipe, err := model.ParseRecipe([]byte(written))
		if err == nil {
			_, err = model.New("test", recipe, []stage.Definition{d})
		}
		if err != nil {
			t.Errorf("%s: %v", written, err)
		}
		if slices.ContainsFunc(model.Parameters(d.New()), func(p model.Parameter) bool { return p.Allowed != strings.ToLower(p.Allowed) }) {
			t.Errorf("%s has a choice with capitals, which no recipe can make", d.Name)
		}
	}
}
