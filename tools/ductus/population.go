package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/gallery"
	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/tools/dataset"
	"github.com/ductus-project/ductus/tools/store"
)

// population gathers the samples of galleries, label files and folders. Labels
// play no part, so a folder needs no sub-folders. status is as for describeAll.
func (a *app) population(cmd *cobra.Command, r *hand.Recogniser, paths []string) (samples []hand.Sample, status, err error) {
	var images []string
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			images = append(images, path)
			continue
		}
		stored, err := a.gallerySamples(cmd, r, path)
		if errors.Is(err, gallery.ErrNotGallery) {
			var items []dataset.Item
			items, err = dataset.Read([]string{path}, dataset.Options{Label: "path"})
			for _, item := range items {
				images = append(images, item.Path)
			}
		}
		if err != nil {
			return nil, nil, fmt.Errorf("the population: %w", err)
		}
		samples = append(samples, stored...)
	}
	pages, status := a.describeAll(cmd, r, images)
	return append(samples, valuesOf(pages)...), status, nil
}

func (a *app) gallerySamples(cmd *cobra.Command, r *hand.Recogniser, path string) ([]hand.Sample, error) {
	g, err := store.OpenGallery(path)
	if err != nil {
		return nil, err
	}
	defer g.Close()
	_, samples, err := a.knownSamples(cmd, g.Gallery, r)
	return samples, err
}
