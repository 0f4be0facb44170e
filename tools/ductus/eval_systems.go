package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/models"
	"github.com/ductus-project/ductus/tools/evaluate"
	"github.com/ductus-project/ductus/tools/modelfile"
)

// systemFlags say what eval measures.
type systemFlags struct {
	recipes, models, changes, variants []string
	quantize, cosine                   bool
	cache                              cacheFlags
	weights                            weightsFlag
}

func (f *systemFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.recipes, "recipe", nil, "a recipe's `name` or file, to fit and test; may be repeated")
	flags.StringArrayVar(&f.models, "model", nil, "a model `file` to test as it is; may be repeated")
	flags.StringArrayVar(&f.changes, "set", nil, "a `change` to every recipe, as for train")
	flags.StringArrayVar(&f.variants, "vary", nil, "test each recipe with this `change`, or several joined by &; repeat it to compare them")
	flags.BoolVar(&f.quantize, "quantize", false, "also test each system with int8 weights")
	flags.BoolVar(&f.cosine, "cosine", false, "score vectors pair by pair, not against the known pages as a whole")
	f.cache.register(cmd)
	f.weights.register(cmd)
}

func (e *evaluation) systems(cmd *cobra.Command) ([]*evaluate.System, error) {
	if len(e.recipes) == 0 && len(e.changes)+len(e.variants) > 0 {
		return nil, errors.New("--set and --vary change a recipe: give --recipe")
	}
	systems, err := e.recipeSystems()
	if err != nil {
		return nil, err
	}
	paths := e.models
	if len(systems)+len(paths) == 0 {
		paths = []string{""}
	}
	for _, path := range paths {
		m, err := modelfile.Open(path, "hand")
		if err != nil {
			return nil, err
		}
		system, err := evaluate.FromModel(cmp.Or(path, m.Name), m)
		if err != nil {
			return nil, err
		}
		systems = append(systems, system)
	}
	options := e.trainOptions(cmd, e.seed)
	if len(e.recipes) > 0 {
		if options.Cache, err = e.cache.open(); err != nil {
			return nil, err
		}
	}
	var all []*evaluate.System
	for _, system := range systems {
		system.Options, system.Cosine = options, e.cosine
		if all = append(all, system); e.quantize {
			all = append(all, system.Quantized())
		}
	}
	return all, nil
}

func (f *systemFlags) recipeSystems() ([]*evaluate.System, error) {
	variants := f.variants
	if len(variants) == 0 {
		variants = []string{""}
	}
	var systems []*evaluate.System
	for _, recipe := range f.recipes {
		for _, variant := range variants {
			m, err := modelfile.FromRecipe(recipe, slices.Concat(f.changes, strings.FieldsFunc(variant, func(r rune) bool { return r == '&' })))
			if err == nil {
				err = f.weights.lend(m)
			}
			if err != nil {
				return nil, err
			}
			system, err := evaluate.FromRecipe(strings.TrimSpace(recipe+" "+variant), m)
			if err != nil {
				return nil, err
			}
			if variant == "" {
				system.Paper = paperFigure(recipe)
			}
			systems = append(systems, system)
		}
	}
	return systems, nil
}

// paperFigure gives the rest of a built-in recipe's comment that begins "Paper:", if it has one.
func paperFigure(recipe string) string {
	text, _ := models.Recipe(recipe) // a user's own recipe has none
	_, rest, _ := strings.Cut(string(text), "# Paper:")
	figure, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(figure)
}
