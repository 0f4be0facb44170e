package main

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/gallery"
	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/dataset"
	"github.com/ductus-project/ductus/tools/imagefile"
	"github.com/ductus-project/ductus/tools/store"
)

// enrolled is what enroll says of a page.
type enrolled struct {
	Writer string `json:"writer"`
	ID     string `json:"id"`
	Known  bool   `json:"known,omitempty"` // the gallery had it already
	page   *gallery.Page
}

func (a *app) enrollCommand() *cobra.Command {
	var path, modelPath, writer string
	var options dataset.Options
	cmd := &cobra.Command{
		Use:     "enroll --gallery FILE SET…",
		Aliases: []string{"enrol"},
		Short:   "Add pages of known writers to a gallery",
		Long: `Add pages of known writers to a gallery, which is made if it is not there.

A SET is a CSV file with path and writer columns, or a folder with one sub-folder
for each writer. With --writer, the arguments are images of that one writer.
A page that is in the gallery already changes nothing.`,
		Example: "  ductus enroll --gallery clerks.ductus known/\n" +
			"  ductus enroll --gallery clerks.ductus --writer 'Clerk A' letter.jpg ledger.pdf",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			items, err := writerItems(args, writer, options)
			if err != nil {
				return err
			}
			r, err := openRecogniser(modelPath)
			if err != nil {
				return err
			}
			return a.enroll(cmd, path, r, items)
		},
	}
	cmd.Flags().StringVar(&path, "gallery", "", "the gallery `file`")
	cmd.Flags().StringVar(&modelPath, "model", "", "a model `file` to use instead of the shipped one")
	cmd.Flags().StringVar(&writer, "writer", "", "the `name` of the one writer of the images given")
	cmd.Flags().StringVar(&options.Label, "label", "", "the `column` that names the writer (default writer)")
	cmd.Flags().StringVar(&options.Split, "split", "", "only rows with these `values` in the split column")
	cmd.MarkFlagsMutuallyExclusive("writer", "label")
	cmd.MarkFlagsMutuallyExclusive("writer", "split")
	cobra.CheckErr(cmd.MarkFlagRequired("gallery"))
	return cmd
}

func writerItems(args []string, writer string, options dataset.Options) ([]dataset.Item, error) {
	if writer == "" {
		return dataset.Read(args, options)
	}
	var items []dataset.Item
	for _, path := range dataset.Images(args) {
		items = append(items, dataset.Item{Path: path, Label: dataset.Name(writer)})
	}
	return items, nil
}

// enroll describes the pages without holding the gallery's lock, stores them in one step,
// and only then says that they are enrolled.
func (a *app) enroll(cmd *cobra.Command, path string, r *hand.Recogniser, items []dataset.Item) error {
	before := &gallery.Gallery{}
	if opened, err := store.OpenGallery(path); err == nil {
		defer opened.Close()
		before = opened.Gallery
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := (store.File{Path: path, Kind: store.Gallery}).Check(); err != nil {
		return err
	}
	spool, err := store.NewSpool(path)
	if err != nil {
		return err
	}
	defer spool.Close()

	var outcomes []outcome[enrolled]
	for o := range a.describeItems(items, r, before) {
		if o.err == nil {
			if o.value.page, err = spool.Keep(o.value.page); err != nil {
				return err
			}
		}
		outcomes = append(outcomes, o)
	}
	if slices.ContainsFunc(outcomes, func(o outcome[enrolled]) bool { return o.err == nil }) {
		err = store.UpdateGallery(path, func(g *gallery.Gallery) error {
			if _, err := a.describeAgain(cmd, g, r); err != nil {
				return err
			}
			for i := range outcomes {
				if o := &outcomes[i]; o.err == nil {
					o.value.Known, o.err = addPage(g, o.value.page)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return a.reportEnrolled(cmd, outcomes)
}

// addPage refuses to take a page that the gallery has under another name for a success.
func addPage(g *gallery.Gallery, page *gallery.Page) (known bool, err error) {
	there, err := g.Add(page)
	if there != nil && there.Writer != page.Writer {
		return true, fmt.Errorf("the gallery has this page as %q, not %q: to change that, first run ductus gallery remove --page %s",
			there.Writer, page.Writer, page.ID)
	}
	return there != nil, err
}

func (a *app) reportEnrolled(cmd *cobra.Command, outcomes []outcome[enrolled]) error {
	if a.json {
		return report(a, cmd, slices.Values(outcomes), nil)
	}
	var rows [][]string
	var failures []outcome[enrolled]
	for _, o := range outcomes {
		switch {
		case o.err != nil:
			failures = append(failures, o)
		case o.value.Known:
			rows = append(rows, []string{o.String(), o.value.Writer, "already known"})
		default:
			rows = append(rows, []string{o.String(), o.value.Writer, "added"})
		}
	}
	if err := writeTable(cmd, "", rows); err != nil {
		return err
	}
	return report(a, cmd, slices.Values(failures), nil)
}

// describeItems yields a gallery page for each page that the items name.
func (a *app) describeItems(items []dataset.Item, r *hand.Recogniser, before *gallery.Gallery) iter.Seq[outcome[enrolled]] {
	return func(yield func(outcome[enrolled]) bool) {
		progress, done := newProgress(), 0
		tasks := func(yield func(itemPage) bool) {
			for _, item := range items {
				hash := sync.OnceValues(func() (string, error) { return imagefile.Hash(item.Path) })
				for from, decode := range itemDecoders(item) {
					if !yield(itemPage{item, from, decode, hash}) {
						return
					}
				}
				done++
				progress("Enrolling", done, len(items))
			}
		}
		for o, err := range parallel.Map(tasks, a.jobs, func(t itemPage) (outcome[enrolled], error) {
			page, err := t.describe(r, before)
			if err != nil {
				return outcome[enrolled]{source: t.from}, err
			}
			return outcome[enrolled]{source: t.from, value: enrolled{Writer: page.Writer, ID: page.ID, page: page}}, nil
		}) {
			if o.err = err; !yield(o) {
				return
			}
		}
	}
}

// itemDecoders is decoders for all of an item's file, or for the one page that it names.
func itemDecoders(item dataset.Item) iter.Seq2[source, func() (*raster.Gray, error)] {
	if item.Page == 0 {
		return decoders(item.Path)
	}
	return func(yield func(source, func() (*raster.Gray, error)) bool) {
		yield(source{item.Path, item.Page, item.Page}, func() (*raster.Gray, error) { return imagefile.ReadPage(item.Path, item.Page) })
	}
}

// itemPage is one page of an item, not yet decoded.
type itemPage struct {
	item   dataset.Item
	from   source
	decode func() (*raster.Gray, error)
	hash   func() (string, error)
}

func (t itemPage) describe(r *hand.Recogniser, before *gallery.Gallery) (*gallery.Page, error) {
	original, err := t.decode()
	if err != nil {
		return nil, err
	}
	page := &gallery.Page{}
	if known := before.Find(gallery.ID(original)); known != nil && known.Model == r.Model.Hash {
		*page = *known // enrolling a folder again costs only the decoding
	} else if page, err = describePage(r, original); err != nil {
		return nil, err
	}
	// Only the file's own name is kept: a gallery is passed around, and its maker's folders are private.
	page.Writer, page.Source, page.Number, page.Note = t.item.Label, filepath.Base(t.item.Path), t.from.Page, t.item.Columns["note"]
	if page.Hash, err = t.hash(); err != nil {
		return nil, err
	}
	return page, page.Check()
}

func describePage(r *hand.Recogniser, original *raster.Gray) (*gallery.Page, error) {
	sample, err := r.Describe(original)
	if err != nil {
		return nil, err
	}
	page, err := gallery.NewPage(original)
	if err != nil {
		return nil, err
	}
	return page, page.Describe(r.Model.Hash, gallery.Sample(sample))
}
