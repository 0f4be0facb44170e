package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/gallery"
	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/quote"
)

// openRecogniser loads the hand model at path, or the shipped one if path is empty.
func openRecogniser(path string) (*hand.Recogniser, error) {
	m, err := openModel(path, "hand")
	if err != nil {
		return nil, err
	}
	return hand.New(m)
}

// knownSamples gives the gallery's pages with their samples by this model. It changes no file.
func (a *app) knownSamples(cmd *cobra.Command, g *gallery.Gallery, r *hand.Recogniser) ([]*gallery.Page, []hand.Sample, error) {
	renewed, err := a.describeAgain(cmd, g, r)
	if err != nil {
		return nil, nil, err
	}
	if len(renewed) > 0 {
		cmd.PrintErrf("ductus: described %s again, as the gallery is from another model; `ductus gallery update` stores that\n", countOf(len(renewed), "page"))
	}
	var pages []*gallery.Page
	var samples []hand.Sample
	for _, page := range g.Pages() {
		if page.Model != r.Model.Hash {
			continue
		}
		sample, err := page.LoadSample()
		if err != nil {
			return nil, nil, err
		}
		pages, samples = append(pages, page), append(samples, hand.Sample(sample))
	}
	return pages, samples, nil
}

// describeAgain renews the samples that another model made, from the pages' ink. A page that
// this model cannot describe is named, and keeps its old sample for the model that could.
func (a *app) describeAgain(cmd *cobra.Command, g *gallery.Gallery, r *hand.Recogniser) (renewed []*gallery.Page, err error) {
	var stale []*gallery.Page
	for _, page := range g.Pages() {
		if page.Model != r.Model.Hash {
			stale = append(stale, page)
		}
	}
	progress, done := newProgress(), 0
	for refusal, err := range parallel.Map(parallel.Count(len(stale)), a.jobs, func(i int) (refusal, err error) {
		ink, err := stale[i].LoadInk()
		if err != nil {
			return nil, err
		}
		sample, refusal := r.Describe(ink)
		if refusal != nil {
			return refusal, nil
		}
		return nil, stale[i].Describe(r.Model.Hash, gallery.Sample(sample))
	}) {
		if err != nil {
			return nil, err
		}
		if page := stale[done]; refusal != nil {
			cmd.PrintErrln("ductus:", quote.Terminal(fmt.Sprintf("this model leaves out %s of %s: %v", page.Source, page.Writer, refusal)))
		} else {
			renewed = append(renewed, page)
		}
		done++
		progress("Describing known pages again", done, len(stale))
	}
	return renewed, nil
}

func countOf(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
