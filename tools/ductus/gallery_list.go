package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/gallery"
	"github.com/ductus-project/ductus/core/quote"
	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/tools/store"
)

// shortID is how much of a page's id a table shows.
const shortID = 10

func (c *galleryCommands) listCommand() *cobra.Command {
	var pages, asCSV bool
	cmd := &cobra.Command{
		Use:   "list --gallery FILE",
		Short: "List the writers, or the pages",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return c.list(cmd, pages, asCSV) },
	}
	cmd.Flags().BoolVar(&pages, "pages", false, "list each page, as --json and --csv do")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "write CSV")
	return cmd
}

func (c *galleryCommands) list(cmd *cobra.Command, pages, asCSV bool) error {
	if c.json && asCSV {
		return errors.New("choose one of --json and --csv")
	}
	g, err := store.OpenGallery(c.path)
	if err != nil {
		return err
	}
	defer g.Close()
	switch {
	case c.json:
		return writePages(cmd, g.Pages())
	case asCSV:
		return quote.CSV(cmd.OutOrStdout(), pageRows(g.Pages()))
	case pages:
		rows := pageRows(g.Pages())
		for _, row := range rows {
			row[0] = row[0][:min(len(row[0]), shortID)]
		}
		return writeTable(cmd, "", rows)
	}
	counts := map[string]int{}
	for _, page := range g.Pages() {
		counts[page.Writer]++
	}
	rows := [][]string{{"pages", "writer"}}
	for _, writer := range slices.Sorted(maps.Keys(counts)) {
		rows = append(rows, []string{strconv.Itoa(counts[writer]), writer})
	}
	return writeTable(cmd, "", rows)
}

func pageRows(pages []*gallery.Page) [][]string {
	rows := [][]string{{"id", "writer", "source", "page", "note"}}
	for _, page := range pages {
		rows = append(rows, []string{page.ID, page.Writer, page.Source, strconv.Itoa(max(page.Number, 1)), page.Note})
	}
	return rows
}

func writePages(cmd *cobra.Command, pages []*gallery.Page) error {
	for _, page := range pages {
		if err := writeObject(cmd, page); err != nil {
			return err
		}
	}
	return nil
}

func (c *galleryCommands) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export --gallery FILE DIR",
		Short: "Write the pages' ink as image files with a labels.csv, in a new folder",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			g, err := store.OpenGallery(c.path)
			if err != nil {
				return err
			}
			defer g.Close()
			if err := exportInk(g.Pages(), args[0]); err != nil {
				return err
			}
			if c.json {
				return writeObject(cmd, map[string]any{"path": args[0], "pages": len(g.Pages())})
			}
			return writeTable(cmd, "", [][]string{{fmt.Sprintf("Wrote %s to %s.", countOf(len(g.Pages()), "page"), args[0])}})
		},
	}
}

func exportInk(pages []*gallery.Page, folder string) error {
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: export to a new folder", folder)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	rows := [][]string{{"path", "writer", "source", "note"}}
	for _, page := range pages {
		ink, err := page.Ink.Bytes()
		if err != nil {
			return err
		}
		name := quote.FileName(page.ID[:min(len(page.ID), 2*shortID)]+" "+page.Writer) + ".png"
		if scan.Sniff(ink) == scan.JPEG {
			name = strings.TrimSuffix(name, "png") + "jpg"
		}
		if err := (store.File{Path: filepath.Join(folder, name)}).WriteBytes(ink); err != nil {
			return err
		}
		rows = append(rows, []string{name, page.Writer, page.Source, page.Note})
	}
	return store.File{Path: filepath.Join(folder, "labels.csv")}.Write(func(w io.Writer) error { return quote.CSV(w, rows) })
}
