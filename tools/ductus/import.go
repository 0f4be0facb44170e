package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/catalog"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/pretrained"
	"github.com/ductus-project/ductus/tools/modelfile"
	"github.com/ductus-project/ductus/tools/store"
)

func (a *app) importCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "import --out MODEL WEIGHTS",
		Short: "Make a model of PyTorch's weights for AlexNet, VGG-16, VGG-19, ResNet-18 or ResNet-50",
		Long: `Make a model of PyTorch's weights for AlexNet, VGG-16, VGG-19, ResNet-18 or ResNet-50.

WEIGHTS is a safetensors file with torchvision's names, such as the model.safetensors of
timm/resnet18.a1_in1k on a model hub. Give the model to train or eval with --weights.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file := store.File{Path: out, Kind: store.Model, Inputs: args}
			if err := file.Check(); err != nil {
				return err
			}
			weights, err := store.ReadUpTo(args[0], model.MaxFileBytes)
			if err != nil {
				return err
			}
			m, err := pretrained.Import(weights, catalog.All())
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return a.saveModel(cmd, m, model.Float32, file)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the model `file` to write")
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	return cmd
}

// weightsFlag names the models that lend their weights to a recipe.
type weightsFlag struct {
	paths   []string
	lenders []*model.Model
}

func (f *weightsFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.paths, "weights", nil, "a `model` whose weights the recipe's cnn or align stages use; may be repeated")
}

func (f *weightsFlag) lend(m *model.Model) error {
	for _, path := range f.paths[len(f.lenders):] {
		lender, err := modelfile.Open(path, "")
		if err != nil {
			return err
		}
		f.lenders = append(f.lenders, lender)
	}
	if err := m.Chain.Borrow(f.lenders); err != nil {
		return fmt.Errorf("%w (see --weights)", err)
	}
	return nil
}
