package main

import (
	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/site"
	"github.com/ductus-project/ductus/tools/modelfile"
)

func (a *app) siteCommand() *cobra.Command {
	var own []string
	cmd := &cobra.Command{
		Use:   "site [--model MODEL]... DIR",
		Short: "Write the site's static files, for any web host",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			files, err := assembleSite(own)
			if err != nil {
				return err
			}
			if err := files.Write(args[0]); err != nil {
				return err
			}
			return a.conclude(cmd, map[string]any{"path": args[0], "files": len(files)}, "Wrote %d files to %s", len(files), args[0])
		},
	}
	addSiteModelFlag(cmd, &own)
	return cmd
}

func addSiteModelFlag(cmd *cobra.Command, own *[]string) {
	cmd.Flags().StringArrayVar(own, "model", nil, "publish this model `file` too; one that is not a classifier replaces the shipped model of its kind")
}

func assembleSite(own []string) (site.Files, error) {
	published, err := modelfile.Published(own)
	if err != nil {
		return nil, err
	}
	return site.Assemble(published)
}
