package main

import (
	"iter"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/batch"
	"github.com/ductus-project/ductus/tools/dataset"
	"github.com/ductus-project/ductus/tools/known"
	"github.com/ductus-project/ductus/tools/modelfile"
)

// keeper loads the hand model at path, or the shipped one if path is empty.
func (a *app) keeper(cmd *cobra.Command, path string) (known.Keeper, error) {
	m, err := modelfile.Open(path, "hand")
	if err != nil {
		return known.Keeper{}, err
	}
	recogniser, err := hand.New(m)
	return known.Keeper{
		Recogniser: recogniser, Jobs: a.jobs, Progress: newProgress(),
		Remark: func(format string, args ...any) { remark(cmd, format, args...) },
	}, err
}

func addHandModelFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "model", "", "a model `file` to use in place of the shipped one")
}

func describeEach(keeper known.Keeper, paths []string) iter.Seq[batch.Outcome[hand.Sample]] {
	return func(yield func(batch.Outcome[hand.Sample]) bool) {
		for o := range batch.Pages(keeper.Jobs, paths, func(_ batch.Source, page *raster.Gray) (hand.Sample, error) { return keeper.Describe(page) }) {
			if keeper.Progress("Describing pages", o.File+1, len(paths)); !yield(o) {
				return
			}
		}
	}
}

// describeAll returns the pages of the IMAGE arguments that could be described.
// It reports the others, and then returns errReported too.
func (a *app) describeAll(cmd *cobra.Command, keeper known.Keeper, images []string) (pages []batch.Outcome[hand.Sample], status error) {
	for o := range describeEach(keeper, dataset.Images(images)) {
		if o.Err == nil {
			pages = append(pages, o)
		} else if status = a.reportFailure(cmd, o.Source, o.Err); status == nil {
			status = errReported
		}
	}
	return pages, status
}

func verdictRows(verdict hand.Verdict, sentence string, reasons []hand.Reason) [][]string {
	rows := [][]string{{string(verdict), sentence}}
	for _, reason := range reasons {
		rows = append(rows, []string{"", reason.Advice()})
	}
	return rows
}
