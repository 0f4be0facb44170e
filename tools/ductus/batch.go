package main

import (
	"encoding/json"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/quote"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/dataset"
	"github.com/ductus-project/ductus/tools/imagefile"
)

// source names one page of an input file.
type source struct {
	Path  string `json:"path"`
	Page  int    `json:"page,omitempty"` // from 1; 0 where the file did not open
	pages int
}

func (s source) String() string {
	if s.pages > 1 {
		return fmt.Sprintf("%s, page %d", s.Path, s.Page)
	}
	return s.Path
}

// outcome is what became of one page.
type outcome[T any] struct {
	source
	value T
	err   error
}

// eachPage yields work's outcome for every page of the files, in order. Pages
// are decoded and worked on by all jobs, and only those in hand are in memory.
func eachPage[T any](jobs int, paths []string, work func(source, *raster.Gray) (T, error)) iter.Seq[outcome[T]] {
	type task struct {
		source
		decode func() (*raster.Gray, error)
	}
	tasks := func(yield func(task) bool) {
		for _, path := range paths {
			for from, decode := range decoders(path) {
				if !yield(task{from, decode}) {
					return
				}
			}
		}
	}
	return func(yield func(outcome[T]) bool) {
		for o, err := range parallel.Map(tasks, jobs, func(t task) (outcome[T], error) {
			o := outcome[T]{source: t.source}
			page, err := t.decode()
			if err == nil {
				o.value, err = work(t.source, page)
			}
			return o, err
		}) {
			if o.err = err; !yield(o) {
				return
			}
		}
	}
}

// decoders yields a function that decodes each page of a file. A file decodes on
// one goroutine at a time, so the pages of a long one are decoded here, in turn.
func decoders(path string) iter.Seq2[source, func() (*raster.Gray, error)] {
	return func(yield func(source, func() (*raster.Gray, error)) bool) {
		file, err := imagefile.Open(path)
		if err != nil {
			yield(source{Path: path}, func() (*raster.Gray, error) { return nil, err })
			return
		}
		if file.Pages == 1 {
			yield(source{path, 1, 1}, func() (*raster.Gray, error) {
				defer file.Close()
				return file.Page(1)
			})
			return
		}
		defer file.Close()
		for number := 1; number <= file.Pages; number++ {
			page, err := file.Page(number)
			if !yield(source{path, number, file.Pages}, func() (*raster.Gray, error) { return page, err }) {
				return
			}
		}
	}
}

// batch runs work on every page of the IMAGE arguments, and reports each outcome.
func batch[T any](a *app, cmd *cobra.Command, args []string, work func(source, *raster.Gray) (T, error), table func(T) [][]string) error {
	return report(a, cmd, eachPage(a.jobs, dataset.Images(args), work), table)
}

// report writes outcomes as JSON objects, or as the rows that table makes of
// each, under the page's name. It returns errReported if any failed.
func report[T any](a *app, cmd *cobra.Command, outcomes iter.Seq[outcome[T]], table func(T) [][]string) error {
	var status error
	for o := range outcomes {
		var err error
		switch {
		case o.err != nil:
			status, err = errReported, a.reportFailure(cmd, o.source, o.err)
		case a.json:
			err = writeObject(cmd, o.source, o.value)
		default:
			if _, err = fmt.Fprintln(cmd.OutOrStdout(), quote.Terminal(o.String())); err == nil {
				err = writeTable(cmd, "  ", table(o.value))
			}
		}
		if err != nil {
			return err
		}
	}
	return status
}

func (a *app) reportFailure(cmd *cobra.Command, from source, cause error) error {
	if a.json {
		return writeObject(cmd, from, map[string]string{"error": cause.Error()})
	}
	cmd.PrintErrln("ductus:", quote.Terminal(fmt.Sprintf("%s: %v", from, cause)))
	return nil
}

// writeObject writes the fields of several JSON objects as one, on one line.
func writeObject(cmd *cobra.Command, objects ...any) error {
	var line []byte
	for _, object := range objects {
		fields, err := json.Marshal(object)
		if err != nil {
			return err
		}
		if len(line) == 0 {
			line = fields
		} else if len(fields) > len("{}") {
			line = append(append(line[:len(line)-1], ','), fields[1:]...)
		}
	}
	_, err := cmd.OutOrStdout().Write(append(line, '\n'))
	return err
}
