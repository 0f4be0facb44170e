package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/quote"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/tools/batch"
	"github.com/ductus-project/ductus/tools/dataset"
	"github.com/ductus-project/ductus/tools/inspect"
	"github.com/ductus-project/ductus/tools/store"
)

// trace is what the stages made of one page.
type trace struct {
	Stages []tracedStage `json:"stages"`
}

type tracedStage struct {
	ID      string `json:"id"`
	Gives   string `json:"gives"`
	Picture string `json:"picture,omitempty"`
}

func (n *inspection) runPages(cmd *cobra.Command, args []string) error {
	m, _, err := n.open(n.model)
	if err != nil {
		return err
	}
	if n.recipe != "" {
		if err := n.weights.lend(m); err != nil {
			return err
		}
		if m.Chain, _ = inspect.BeforeLearning(m.Chain); len(m.Chain) == 0 {
			return errors.New("the recipe's first stage must be fitted: train it, and give --model")
		}
	}
	paths := dataset.Images(args)
	if n.vectors != "" {
		return n.writeVectors(cmd, m, paths)
	}
	work := func(from batch.Source, page *raster.Gray) (trace, error) { return n.trace(m.Chain, from, page, paths) }
	return report(n.app, cmd, batch.Pages(n.jobs, paths, work), func(t trace) (rows [][]string) {
		for _, s := range t.Stages {
			rows = append(rows, []string{s.ID, s.Gives, s.Picture})
		}
		return rows
	})
}

func (n *inspection) trace(chain model.Chain, from batch.Source, page *raster.Gray, inputs []string) (trace, error) {
	var t trace
	var failure error
	// The number keeps apart files of one name from different folders.
	folder := filepath.Join(n.pictures, quote.FileName(fmt.Sprintf("%d-%s-page-%d", from.File+1, filepath.Base(from.Path), from.Page)))
	_, err := chain.Trace(stage.Image{Gray: page}, func(step *model.Step, value stage.Value) {
		traced := tracedStage{ID: step.ID, Gives: inspect.Shape(value)}
		if n.pictures != "" && failure == nil {
			traced.Picture = filepath.Join(folder, quote.FileName(step.ID+".png"))
			failure = writePicture(traced.Picture, inspect.Draw(value, page), inputs)
		}
		t.Stages = append(t.Stages, traced)
	})
	return t, errors.Join(err, failure)
}

// writePicture replaces no file but an earlier picture of a stage.
func writePicture(path string, picture image.Image, inputs []string) error {
	const mark = "ductus inspect"
	var file bytes.Buffer
	if err := errors.Join(png.Encode(&file, picture), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	return store.File{Path: path, Kind: store.Marked(mark), Inputs: inputs}.WriteBytes(store.MarkPNG(file.Bytes(), mark))
}

func (n *inspection) writeVectors(cmd *cobra.Command, m *model.Model, paths []string) error {
	file, write := store.File{Path: n.vectors, Inputs: append([]string{n.model, n.recipe}, paths...)}, inspect.WriteCSV
	switch strings.ToLower(filepath.Ext(n.vectors)) {
	case ".csv":
		file.Kind = func(head []byte) bool { return bytes.HasPrefix(head, []byte(inspect.CSVMark)) }
	case ".npy":
		file.Kind, write = store.Marked(inspect.NPYMark), inspect.WriteNPY
	default:
		return errors.New("the name after --vectors must end in .csv or .npy")
	}
	vectorsOf, err := n.vectorSource(m)
	if err = errors.Join(err, file.Check()); err != nil {
		return err
	}
	// The report says which rows are whose, since a .npy file cannot.
	type placed struct {
		Row  int `json:"row"`
		Rows int `json:"rows"`
	}
	var rows []inspect.Row
	status := report(n.app, cmd, func(yield func(batch.Outcome[placed]) bool) {
		for o := range batch.Pages(n.jobs, paths, vectorsOf) {
			at := placed{len(rows), len(o.Value)}
			for i, vector := range o.Value {
				rows = append(rows, inspect.Row{Path: o.Path, Page: o.Page, Part: i + 1, Values: vector})
			}
			if !yield(batch.Outcome[placed]{Source: o.Source, Value: at, Err: o.Err}) {
				return
			}
		}
	}, func(p placed) [][]string { return [][]string{{fmt.Sprintf("row %d to %d", p.Row, p.Row+p.Rows-1)}} })
	if len(rows) == 0 || status != nil && !errors.Is(status, errReported) {
		return status
	}
	if err := file.Write(func(w io.Writer) error { return write(w, rows) }); err != nil {
		return err
	}
	return status
}

// vectorSource gives the rows of the chosen stage, or else the one vector that a gallery would keep.
func (n *inspection) vectorSource(m *model.Model) (func(batch.Source, *raster.Gray) ([][]float32, error), error) {
	if n.stage == "" {
		recogniser, err := hand.New(m)
		if err != nil {
			return nil, errors.New("no vector is made of a page: choose a stage with --stage, or give a fitted model")
		}
		return func(_ batch.Source, page *raster.Gray) ([][]float32, error) {
			sample, err := recogniser.Describe(page)
			if err != nil {
				return nil, err
			}
			return [][]float32{sample.Vector}, nil
		}, nil
	}
	var ids []string
	for step := range m.Chain.Stages() {
		ids = append(ids, step.ID)
	}
	if !slices.Contains(ids, n.stage) {
		return nil, fmt.Errorf("there is no stage %q among %s", n.stage, strings.Join(ids, ", "))
	}
	return func(_ batch.Source, page *raster.Gray) (rows [][]float32, err error) {
		_, err = m.Chain.Trace(stage.Image{Gray: page}, func(step *model.Step, value stage.Value) {
			for _, leaf := range stage.Leaves(value) {
				for table, i := inspect.Rows(leaf), 0; step.ID == n.stage && i < table.Rows; i++ {
					rows = append(rows, table.Row(i))
				}
			}
		})
		if err != nil {
			return nil, err
		}
		if rows == nil {
			return nil, fmt.Errorf("stage %s gives no vectors", n.stage)
		}
		return rows, nil
	}, nil
}
