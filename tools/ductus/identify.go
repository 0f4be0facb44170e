package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/store"
)

func (a *app) identifyCommand() *cobra.Command {
	var galleryPath, modelPath string
	var top int
	cmd := &cobra.Command{
		Use:   "identify --gallery FILE IMAGE...",
		Short: "Say which known writer wrote each page, if any",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if top < 1 {
				return errors.New("--top must be at least 1")
			}
			r, err := openRecogniser(modelPath)
			if err != nil {
				return err
			}
			index, err := a.openIndex(cmd, r, galleryPath)
			if err != nil {
				return err
			}
			return batch(a, cmd, args, func(_ source, page *raster.Gray) (hand.Identification, error) {
				sample, err := r.Describe(page)
				if err != nil {
					return hand.Identification{}, err
				}
				return index.Identify(sample, top), nil
			}, identificationRows)
		},
	}
	cmd.Flags().StringVar(&galleryPath, "gallery", "", "the `file` of known pages, from ductus enroll")
	cmd.Flags().StringVar(&modelPath, "model", "", "a model `file` to use in place of the shipped one")
	cmd.Flags().IntVar(&top, "top", 5, "how many writers to give")
	cobra.CheckErr(cmd.MarkFlagRequired("gallery"))
	return cmd
}

func (a *app) openIndex(cmd *cobra.Command, r *hand.Recogniser, path string) (*hand.Index, error) {
	g, err := store.OpenGallery(path)
	if err != nil {
		return nil, err
	}
	defer g.Close()
	pages, samples, err := a.knownSamples(cmd, g.Gallery, r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	known := make([]hand.Known, len(samples))
	for i, page := range pages {
		known[i] = hand.Known{Writer: page.Writer, Sample: samples[i]}
	}
	index, err := r.NewIndex(known)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return index, nil
}

func identificationRows(id hand.Identification) [][]string {
	sentence := map[hand.Verdict]string{
		hand.Match:  "probably written by " + id.Matches[0].Writer,
		hand.Unsure: "the ranking is only a lead",
		hand.None:   "probably by none of the known writers",
	}[id.Verdict]
	rows := verdictRows(id.Verdict, sentence, id.Reasons)
	for _, m := range id.Matches {
		rows = append(rows, []string{fmt.Sprintf("%.3f", m.Score), m.Writer})
	}
	return rows
}

func verdictRows(verdict hand.Verdict, sentence string, reasons []hand.Reason) [][]string {
	rows := [][]string{{string(verdict), sentence}}
	for _, reason := range reasons {
		rows = append(rows, []string{"", reason.Advice()})
	}
	return rows
}
