package main

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/catalog"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/models"
	"github.com/ductus-project/ductus/site"
	"github.com/ductus-project/ductus/wasm/engine"
)

const modelExtension = ".safetensors"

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
			if a.json {
				return writeObject(cmd, map[string]any{"path": args[0], "files": len(files)})
			}
			return writeTable(cmd, "", [][]string{{fmt.Sprintf("Wrote %d files to %s", len(files), args[0])}})
		},
	}
	addSiteModelFlag(cmd, &own)
	return cmd
}

func addSiteModelFlag(cmd *cobra.Command, own *[]string) {
	cmd.Flags().StringArrayVar(own, "model", nil, "publish this model `file` too; one that is not a classifier replaces the shipped model of its kind")
}

// assembleSite returns the site with the shipped models and the user's own.
func assembleSite(own []string) (site.Files, error) {
	published := map[string][]byte{}
	shipped, _ := fs.Glob(models.Files, "*"+modelExtension) // only a bad pattern fails
	for _, name := range shipped {
		published[name], _ = models.Files.ReadFile(name) // it was just listed
	}
	origin := map[string]string{}
	for _, path := range own {
		file, err := readUpTo(path, engine.MaxModelBytes)
		if err != nil {
			return nil, err
		}
		m, err := model.Load(file, catalog.All())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		name := strings.TrimSuffix(filepath.Base(path), modelExtension) + modelExtension
		replaces := engine.Role(m) + modelExtension
		if published[name] != nil && origin[name] == "" && name != replaces {
			return nil, fmt.Errorf("%s has the name of a shipped model of another kind: rename it", path)
		}
		names := []string{name}
		if !m.Classifies() && replaces != name && replaces != modelExtension {
			names = append(names, replaces)
		}
		for _, name := range names {
			if origin[name] != "" {
				return nil, fmt.Errorf("%s and %s would both be published as models/%s", origin[name], path, name)
			}
			published[name], origin[name] = file, path
		}
	}
	return site.Assemble(published)
}
