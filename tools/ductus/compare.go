package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/dataset"
)

func (a *app) compareCommand() *cobra.Command {
	var modelPath string
	var populations []string
	cmd := &cobra.Command{
		Use:   "compare [--population SET] QUESTIONED KNOWN...",
		Short: "Say whether the first page is in the hand of the others",
		Args:  cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := openRecogniser(modelPath)
			if err != nil {
				return err
			}
			questioned, status := a.describeAll(cmd, r, args[:1])
			if len(questioned) > 1 {
				return fmt.Errorf("%s has %d pages, and the questioned page must be one", args[0], len(questioned))
			}
			known, knownStatus := a.describeAll(cmd, r, args[1:])
			population, populationStatus, err := a.population(cmd, r, populations)
			if err != nil {
				return err
			}
			if status = errors.Join(status, knownStatus, populationStatus); len(questioned) == 0 || len(known) == 0 {
				return status
			}
			result := outcome[hand.Comparison]{source: questioned[0].source, value: r.Compare(questioned[0].value, valuesOf(known), population)}
			return errors.Join(status, report(a, cmd, slices.Values([]outcome[hand.Comparison]{result}), comparisonRows))
		},
	}
	cmd.Flags().StringArrayVar(&populations, "population", nil, "a `set`, folder or gallery of like pages in other hands, to judge against")
	cmd.Flags().StringVar(&modelPath, "model", "", "a model `file` to use in place of the shipped one")
	return cmd
}

func comparisonRows(c hand.Comparison) [][]string {
	sentence := map[hand.Verdict]string{
		hand.Same:      "probably the same hand",
		hand.Unsure:    "the evidence is too weak to say",
		hand.Different: "probably different hands",
	}[c.Verdict]
	odds := fmt.Sprintf("about %.0f times as likely from one hand as from two", math.Pow(10, c.Log10LR))
	if c.Log10LR < 0 {
		odds = fmt.Sprintf("about %.0f times as likely from two hands as from one", math.Pow(10, -c.Log10LR))
	}
	return append(verdictRows(c.Verdict, sentence, c.Reasons), []string{"likeness", odds})
}

func describer(r *hand.Recogniser) func(source, *raster.Gray) (hand.Sample, error) {
	return func(_ source, page *raster.Gray) (hand.Sample, error) { return r.Describe(page) }
}

// describeAll returns the pages of the IMAGE arguments that could be described.
// It reports the others, and then returns errReported too.
func (a *app) describeAll(cmd *cobra.Command, r *hand.Recogniser, images []string) (pages []outcome[hand.Sample], status error) {
	for o := range eachPage(a.jobs, dataset.Images(images), describer(r)) {
		if o.err == nil {
			pages = append(pages, o)
		} else if status = a.reportFailure(cmd, o.source, o.err); status == nil {
			status = errReported
		}
	}
	return pages, status
}

func valuesOf[T any](outcomes []outcome[T]) []T {
	values := make([]T, len(outcomes))
	for i, o := range outcomes {
		values[i] = o.value
	}
	return values
}
