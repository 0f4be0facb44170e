package models

import (
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/train"
	"github.com/ductus-project/ductus/tools/synth"
)

// Each recipe for whole shapes, made small, must tell three words apart in a hand that it has not seen.
func TestShapeRecipesNameAWordInANewHand(t *testing.T) {
	words := []string{"ألف", "خمسون", "لا"}
	var pages []train.Page
	for writer := range uint64(6) {
		for _, word := range words {
			g := synth.NewHand(synth.Arabic, 2*writer).Image(word, writer)
			pages = append(pages, train.Page{Label: word, Load: func() (*raster.Gray, error) { return g, nil }})
		}
	}
	const small = "&frame.width=64&frame.height=48"
	const oneBranch = "gfipml" + small + "&bsif13/=&bsif15/=&bsif17/="
	const fewUnits = "&mlp.hidden=32&elm.hidden=64"
	for _, variant := range []string{
		"gfipml" + small + "&bsif.size=5&bsif.filters=6",
		oneBranch + "&lpq=lbp-codes&lda=svm",
		oneBranch + "&lpq=&normalise=hog across=1 down=1&lda=naive-bayes",
		oneBranch + "&lpq=&normalise=gabor wavelengths=4 orientations=4&lda=nearest&pyramid.scheme=ml",
		"moments" + fewUnits,
		"moments" + fewUnits + "&moments.family=zernike&moments.across=8&best-rules=combiner by=elm hidden=64",
		"tr-icanet" + small + "&one-side=",
		"tr-pcanet" + small + "&one-side=&tied-rank=",
	} {
		t.Run(variant, func(t *testing.T) {
			m := trained(variant, pages)
			for _, word := range words {
				if got := must(m.Predict(synth.NewHand(synth.Arabic, 20).Image(word, 1), 1)).Labels[0].Label; got != word {
					t.Errorf("%s is taken for %s", word, got)
				}
			}
		})
	}
}
