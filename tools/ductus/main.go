// Command ductus recognises handwriting, and trains, measures and publishes the
// models that do so. Each file holds one command, as a thin shell over core.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ductus-project/ductus/core/quote"
	"github.com/ductus-project/ductus/tools/imagefile"
)

// version is set by the Makefile.
var version = "unreleased"

// errReported ends a command with status 1 after it has shown its errors itself.
var errReported = errors.New("some files failed")

// app holds the flags that every command has.
type app struct {
	json bool
	jobs int
}

func newRoot() *cobra.Command {
	a := &app{}
	root := &cobra.Command{
		Use:           "ductus",
		Short:         "Say who wrote a page, where its lines are, and what an Arabic word or amount says",
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			if a.jobs < 1 {
				return errors.New("--jobs must be at least 1")
			}
			runtime.GOMAXPROCS(a.jobs)
			return nil
		},
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "write one JSON object a line, not a table")
	root.PersistentFlags().IntVar(&a.jobs, "jobs", runtime.GOMAXPROCS(0), "threads to use")
	root.AddCommand(
		a.enrollCommand(),
		a.galleryCommand(),
		a.linesCommand(),
		a.identifyCommand(),
		a.compareCommand(),
		a.groupCommand(),
		a.trainCommand(),
		a.quantizeCommand(),
		a.predictCommand(),
		a.evalCommand(),
		a.inspectCommand(),
		a.importCommand(),
		a.readCommand(),
		a.siteCommand(),
		a.serveCommand(),
	)
	return root
}

func main() {
	// Without this untouched memory the heap is so small that each page takes several collections.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)
	err := newRoot().Execute()
	imagefile.EndHelpers()
	if err != nil {
		if !errors.Is(err, errReported) {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				fmt.Fprintln(os.Stderr, "ductus:", quote.Terminal(line))
			}
		}
		os.Exit(1)
	}
}
