package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/catalog"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/models"
	"github.com/ductus-project/ductus/tools/dataset"
	"github.com/ductus-project/ductus/tools/inspect"
	"github.com/ductus-project/ductus/tools/modelfile"
)

// inspection holds the flags of inspect.
type inspection struct {
	*app
	model, recipe            string
	changes                  []string
	pictures, vectors, stage string
	stages                   bool
	weights                  weightsFlag
}

func (a *app) inspectCommand() *cobra.Command {
	n := &inspection{app: a}
	cmd := &cobra.Command{
		Use:   "inspect [MODEL... | --stages | [--model MODEL | --recipe RECIPE] IMAGE...]",
		Short: "Show what a model holds, what its stages make of an image, or what stages there are",
		Long: `Show what a model holds, what its stages make of an image, or what stages there are.

A MODEL is a file, or the name of a shipped one: hand (the default), lines or words.
A recipe is run as far as its first stage that must be fitted.`,
		Example: `  ductus inspect mine.safetensors
  ductus inspect --pictures steps/ letter.jpg
  ductus inspect --model mine.safetensors --vectors features.npy letters/`,
		RunE: n.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&n.model, "model", "", "the `model` to inspect")
	flags.StringVar(&n.recipe, "recipe", "", "a recipe's `name` or file, in place of a model")
	flags.StringArrayVar(&n.changes, "set", nil, "a `change` to the recipe, as for train")
	flags.BoolVar(&n.stages, "stages", false, "list the stages that recipes may name, with their parameters")
	flags.StringVar(&n.pictures, "pictures", "", "draw what each stage makes of each image, into this `folder`")
	flags.StringVar(&n.vectors, "vectors", "", "write the images' feature vectors to this .csv or .npy `file`")
	flags.StringVar(&n.stage, "stage", "", "take the vectors from the stage with this `id`")
	n.weights.register(cmd)
	cmd.MarkFlagsMutuallyExclusive("stages", "model", "recipe")
	cmd.MarkFlagsMutuallyExclusive("stages", "pictures", "vectors")
	return cmd
}

func (n *inspection) run(cmd *cobra.Command, args []string) error {
	switch {
	case len(n.changes) > 0 && n.recipe == "":
		return errors.New("--set changes a recipe: give --recipe")
	case n.stage != "" && n.vectors == "":
		return errors.New("--stage chooses the vectors: give --vectors")
	case n.stages && len(args) > 0:
		return errors.New("--stages takes no files")
	case n.stages:
		return n.listStages(cmd)
	case len(args) == 0 && n.pictures+n.vectors != "":
		return errors.New("give at least one IMAGE")
	case len(args) == 0:
		return n.summarise(cmd, n.model)
	case n.model+n.recipe+n.pictures+n.vectors != "" || dataset.IsImage(dataset.Images(args[:1])[0]):
		return n.runPages(cmd, args)
	}
	var failures []error
	for _, path := range args {
		failures = append(failures, n.summarise(cmd, path))
	}
	return errors.Join(failures...)
}

// open gives the recipe's model, or else the named one, with its file if it has one.
func (n *inspection) open(name string) (*model.Model, []byte, error) {
	if n.recipe != "" {
		m, err := modelfile.FromRecipe(n.recipe, n.changes)
		return m, nil, err
	}
	name = cmp.Or(name, "hand")
	if file, err := models.Files.ReadFile(name + ".safetensors"); err == nil {
		m, err := models.Load(name)
		return m, file, err
	}
	return modelfile.Read(name, model.MaxFileBytes)
}

func (n *inspection) summarise(cmd *cobra.Command, name string) error {
	m, file, err := n.open(name)
	if err != nil {
		return err
	}
	summary := inspect.Summarise(m)
	if n.json {
		return writeObject(cmd, map[string]any{"path": name, "bytes": len(file)}, summary)
	}
	rows := [][]string{{"Name", m.Name}, {"Gives", summary.Gives}}
	if file != nil {
		precision := map[bool]string{false: "float32", true: "int8"}[m.Quantized]
		rows = append(rows, []string{"Size", fmt.Sprintf("%d bytes; %d weights as %s", len(file), summary.Weights, precision)}, []string{"SHA-256", m.Hash})
	}
	if count := len(m.Labels); count > 0 {
		rows = append(rows, []string{"Labels", fmt.Sprintf("%d, from %s to %s", count, m.Labels[0], m.Labels[count-1])})
	}
	rows = append(rows, nil, []string{"Recipe"})
	for line := range strings.SplitSeq(strings.TrimSpace(summary.Recipe), "\n") {
		rows = append(rows, []string{"  " + line})
	}
	rows = append(rows, nil, []string{"STAGE", "GIVES", "WEIGHTS"})
	for _, step := range summary.Stages {
		rows = append(rows, []string{step.ID, step.Gives, strconv.Itoa(step.Weights)})
	}
	return writeTable(cmd, "", rows)
}

func (n *inspection) listStages(cmd *cobra.Command) error {
	var rows [][]string
	for _, kind := range inspect.Kinds(catalog.All()) {
		if n.json {
			if err := writeObject(cmd, kind); err != nil {
				return err
			}
			continue
		}
		head := fmt.Sprintf("%s: %s → %s", kind.Name, kind.Takes, kind.Gives)
		if kind.Learns {
			head += ", fitted"
		}
		rows = append(rows, []string{head}, []string{"  " + kind.Doc})
		for _, p := range kind.Parameters {
			rows = append(rows, []string{"  " + p.Name + "=" + p.Default, allowed(p)})
		}
		rows = append(rows, nil)
	}
	return writeTable(cmd, "", rows)
}

func allowed(p inspect.Parameter) string {
	least, greatest, _ := strings.Cut(p.Allowed, ",")
	if _, err := strconv.ParseFloat(least, 64); err == nil {
		return least + " to " + greatest
	}
	return strings.ReplaceAll(p.Allowed, ",", " | ")
}
