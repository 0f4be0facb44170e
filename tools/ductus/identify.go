package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/batch"
)

func (a *app) identifyCommand() *cobra.Command {
	var galleryPath, modelPath string
	var top int
	cmd := &cobra.Command{
		Use:   "identify --gallery FILE IMAGE...",
		Short: "Say which known writer wrote each page, if any",
		Long: `Say which known writer wrote each page, if any. An IMAGE may be a folder.

The verdict is match, unsure or none, and the likeliest writers are listed whatever it is.
It is a lead for an expert, not proof.`,
		Example: `  ductus identify --gallery clerks.ductus letter.jpg
  ductus identify --gallery clerks.ductus --json box-12/ > answers.jsonl`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if top < 1 {
				return errors.New("--top must be at least 1")
			}
			keeper, err := a.keeper(cmd, modelPath)
			if err != nil {
				return err
			}
			pages, err := keeper.Pages(galleryPath)
			if err != nil {
				return err
			}
			index, err := keeper.NewIndex(pages)
			if err != nil {
				return fmt.Errorf("%s: %w", galleryPath, err)
			}
			return answerEach(a, cmd, args, func(_ batch.Source, page *raster.Gray) (hand.Identification, error) {
				sample, err := keeper.Describe(page)
				if err != nil {
					return hand.Identification{}, err
				}
				return index.Identify(sample, top), nil
			}, identificationRows)
		},
	}
	cmd.Flags().StringVar(&galleryPath, "gallery", "", "the `file` of known pages, from ductus enroll")
	addHandModelFlag(cmd, &modelPath)
	cmd.Flags().IntVar(&top, "top", 5, "how many writers to give")
	cobra.CheckErr(cmd.MarkFlagRequired("gallery"))
	return cmd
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
