package main

import (
	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/tools/modelfile"
	"github.com/ductus-project/ductus/tools/store"
)

func (a *app) quantizeCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "quantize --out MODEL MODEL",
		Short: "Store a model's weights as int8, in about a quarter of the space",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			m, err := modelfile.Open(args[0], "")
			if err != nil {
				return err
			}
			return a.saveModel(cmd, m, model.Int8, store.File{Path: out, Kind: store.Model, Inputs: args})
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the model `file` to write")
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	return cmd
}

// saveModel writes a model file, and says so.
func (a *app) saveModel(cmd *cobra.Command, m *model.Model, precision model.Precision, out store.File) error {
	file, err := m.Save(precision)
	if err != nil {
		return err
	}
	if err := out.WriteBytes(file); err != nil {
		return err
	}
	return a.conclude(cmd, map[string]any{"path": out.Path, "bytes": len(file), "labels": len(m.Labels)}, "Wrote %s: %.0f KB", out.Path, float64(len(file))/1e3)
}
