package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/quote"
	"github.com/ductus-project/ductus/core/train"
	"github.com/ductus-project/ductus/tools/corpus"
	"github.com/ductus-project/ductus/tools/dataset"
	"github.com/ductus-project/ductus/tools/store"
)

func (a *app) trainCommand() *cobra.Command {
	var recipe, out string
	var changes []string
	var rows dataset.Options
	var seed uint64
	var weights weightsFlag
	var kept cacheFlags
	cmd := &cobra.Command{
		Use:   "train --recipe NAME|FILE --out MODEL SET...",
		Short: "Fit a recipe to labelled images, and write the model",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, sets []string) error {
			m, err := newModel(recipe, changes)
			if err == nil {
				err = weights.lend(m)
			}
			if err != nil {
				return err
			}
			pages, err := corpus.Read(sets, rows)
			if err != nil {
				return err
			}
			file := store.File{Path: out, Kind: store.Model, Inputs: slices.Concat(corpus.Paths(pages), sets, weights.paths, []string{recipe})}
			if err := file.Check(); err != nil {
				return err
			}
			cache, err := kept.open()
			if err != nil {
				return err
			}
			saved := newCheckpoints(out, m, pages, seed)
			err = train.Fit(m, corpus.Training(pages), train.Options{
				Seed: seed, Jobs: a.jobs, Progress: newProgress(), Checkpoints: saved.open, Cache: cache,
				Skipped: func(page train.Page) {
					cmd.PrintErrf("ductus: %s has no writing, and is left out\n", quote.Terminal(page.Name))
				},
			})
			if err != nil {
				return err
			}
			if err := a.saveModel(cmd, m, model.Float32, file); err != nil {
				return err
			}
			return os.RemoveAll(string(saved))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&recipe, "recipe", "", "a built-in recipe's `name`, or a recipe file")
	flags.StringVar(&out, "out", "", "the model `file` to write")
	flags.StringArrayVar(&changes, "set", nil, "a `change` to the recipe, such as svm.c=10")
	flags.StringVar(&rows.Label, "label", "", "the `column` that holds the labels")
	flags.StringVar(&rows.Split, "split", "", "use only the rows whose split column has one of these `values`")
	flags.Uint64Var(&seed, "seed", 1, "the seed of everything random")
	weights.register(cmd)
	kept.register(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("recipe"))
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	return cmd
}

// checkpoints is a folder beside the model being trained. Its name is a hash of
// all that decides the result, so only the very same run resumes from it.
type checkpoints string

func newCheckpoints(out string, m *model.Model, pages []corpus.Page, seed uint64) checkpoints {
	run := sha256.New()
	fmt.Fprintln(run, m.Chain.Recipe(), seed)
	for _, page := range pages {
		fmt.Fprintln(run, page.Key, page.Label)
	}
	return checkpoints(fmt.Sprintf("%s.checkpoints-%.6x", out, run.Sum(nil)))
}

func (c checkpoints) open(stage string) (last []byte, save func([]byte) error) {
	file := store.File{Path: filepath.Join(string(c), quote.FileName(stage)), Kind: func([]byte) bool { return true }}
	last, _ = os.ReadFile(file.Path) // without one the stage starts afresh
	return last, func(checkpoint []byte) error {
		if err := os.MkdirAll(string(c), 0o777); err != nil {
			return err
		}
		return file.WriteBytes(checkpoint)
	}
}
