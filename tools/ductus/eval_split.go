package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/tools/corpus"
	"github.com/ductus-project/ductus/tools/dataset"
	"github.com/ductus-project/ductus/tools/evaluate"
)

// testFlags say which pages eval uses, and how it divides them.
type testFlags struct {
	label, split, group, data string
	testSets, benchmarks      []string
	folds                     int
	leaveOneOut               bool
}

func (f *testFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.label, "label", "", "the set's label `column` (default: writer, text or label)")
	flags.StringVar(&f.split, "split", "test", "question the rows with this `value` in their split column, and know the others")
	flags.StringArrayVar(&f.testSets, "test", nil, "question the pages of this `set`, and know those of the SET arguments")
	flags.IntVar(&f.folds, "folds", 0, "question each of `k` folds in turn")
	flags.StringVar(&f.group, "group", "writer", "the `column` whose pages stay in one fold")
	flags.BoolVar(&f.leaveOneOut, "leave-one-out", false, "question each page against all the others")
	flags.StringSliceVar(&f.benchmarks, "benchmark", nil, "the `names` of benchmarks, parted by commas")
	flags.StringVar(&f.data, "data", "", "the `folder` of the benchmarks' sets")
	cmd.MarkFlagsMutuallyExclusive("split", "test", "folds", "leave-one-out", "benchmark")
	cmd.MarkFlagsMutuallyExclusive("label", "benchmark")
	cmd.MarkFlagsRequiredTogether("benchmark", "data")
}

func (e *evaluation) tests(cmd *cobra.Command, sets []string, systems []*evaluate.System) (tests []evaluate.Test, trials []evaluate.Trial, err error) {
	if (len(sets) == 0) == (len(e.benchmarks) == 0) {
		return nil, nil, errors.New("give either a SET or --benchmark")
	}
	if len(sets) > 0 {
		test, err := e.divide(cmd, sets, slices.ContainsFunc(systems, (*evaluate.System).NeedsKnownPages))
		return []evaluate.Test{test}, nil, err
	}
	for _, name := range evaluate.Expand(e.benchmarks) {
		if slices.Contains(evaluate.Trials(), name) {
			trial, err := evaluate.Data(e.data).Trial(name)
			if err != nil {
				return nil, nil, err
			}
			trials = append(trials, trial)
			continue
		}
		test, err := evaluate.Data(e.data).Benchmark(name)
		if err != nil {
			return nil, nil, err
		}
		tests = append(tests, test)
	}
	return tests, trials, nil
}

func (e *evaluation) divide(cmd *cobra.Command, sets []string, needsKnown bool) (evaluate.Test, error) {
	name, options, given := strings.Join(sets, ", "), dataset.Options{Label: e.label}, cmd.Flags().Changed
	pages, err := corpus.Read(sets, options)
	if err != nil {
		return evaluate.Test{}, err
	}
	has := func(column string) bool {
		return slices.ContainsFunc(pages, func(p corpus.Page) bool { return p.Columns[column] != "" })
	}
	switch {
	case (given("folds") || e.leaveOneOut) && !needsKnown:
		return evaluate.Test{}, errors.New("a fitted classifier cannot be fitted again for each round: give its --recipe")
	case given("folds"):
		group := strings.ToLower(e.group)
		if !given("group") && !has(group) {
			group = ""
		}
		return evaluate.Folds(name, pages, e.folds, group, e.seed)
	case e.leaveOneOut:
		return evaluate.LeaveOneOut(name, pages)
	case len(e.testSets) > 0:
		questioned, err := corpus.Read(e.testSets, options)
		if err != nil {
			return evaluate.Test{}, err
		}
		return evaluate.Split(name, pages, questioned)
	case !needsKnown && !given("split") && !has("split"):
		return evaluate.Split(name, nil, pages)
	}
	known, questioned := bySplit(pages, e.split)
	if len(questioned) == 0 || len(known) == 0 && needsKnown {
		return evaluate.Test{}, fmt.Errorf("%d of %d pages have %q in a split column: divide the set with --split, --test, --folds or --leave-one-out",
			len(questioned), len(pages), e.split)
	}
	return evaluate.Split(name, known, questioned)
}

func bySplit(pages []corpus.Page, value string) (others, chosen []corpus.Page) {
	for _, page := range pages {
		if strings.EqualFold(dataset.Name(page.Columns["split"]), dataset.Name(value)) {
			chosen = append(chosen, page)
		} else {
			others = append(others, page)
		}
	}
	return others, chosen
}
