package models

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/catalog"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/train"
	"github.com/ductus-project/ductus/tools/synth"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// trained fits a built-in recipe with changes, all joined by "&", and quantizes, saves and loads it.
func trained(variant string, pages []train.Page) *model.Model {
	changes := strings.Split(variant, "&")
	recipe := must(model.ParseRecipe(must(Recipe(changes[0]))))
	for _, change := range changes[1:] {
		recipe = must(recipe.With(change))
	}
	m := must(model.New(changes[0], recipe, catalog.All()))
	return must(model.Load(must(must(m, train.Fit(m, pages, train.Options{Jobs: 2})).Save(model.Int8)), catalog.All()))
}

// Each writer recipe, made small, must know its writers.
func TestWriterRecipesNameTheWriterOfANewPage(t *testing.T) {
	const writers, known = 3, 2
	var pages []train.Page
	var questioned []*raster.Gray
	for writer := range uint64(writers) {
		hand := synth.NewHand(synth.Arabic, writer+1)
		for seed := range uint64(known) {
			page := hand.Page(640, 240, seed).Image
			pages = append(pages, train.Page{Label: strconv.Itoa(int(writer)), Load: func() (*raster.Gray, error) { return page, nil }})
		}
		questioned = append(questioned, hand.Page(640, 240, known).Image)
	}
	const fewWords, fewBlocks = "&bag-of-words.words=32", "&texture.height=256"
	for _, variant := range []string{
		"texture-columns", "sift-words" + fewWords, "surf-words&svm=nearest" + fewWords,
		"obif-graphemes&bag-of-words.method=kohonen" + fewWords,
		"obif-graphemes&kpca=isomap&obif.scales=2,4" + fewWords, "obif-graphemes&kpca=lle dimensions=2&obif.scales=2,4" + fewWords,
		"gabor" + fewBlocks, "gabor&pca=&kpca=genetic&nearest=nearest-mean distance=weighted" + fewBlocks,
	} {
		t.Run(variant, func(t *testing.T) {
			m := trained(variant, pages)
			for writer, page := range questioned {
				if got := must(m.Predict(page, 1)).Labels[0].Label; got != strconv.Itoa(writer) {
					t.Errorf("writer %d is taken for %s", writer, got)
				}
			}
			if _, err := m.Predict(raster.NewPaper(300, 200), 1); !errors.Is(err, stage.ErrNoWriting) {
				t.Errorf("a blank page gives %v", err)
			}
		})
	}
}
