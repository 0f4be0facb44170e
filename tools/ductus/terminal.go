package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ductus-project/ductus/core/quote"
)

// writeTable writes rows in aligned columns, with the cells made safe for a terminal.
func writeTable(cmd *cobra.Command, indent string, rows [][]string) error {
	w := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = quote.Terminal(cell)
		}
		if _, err := fmt.Fprintln(w, indent+strings.Join(cells, "\t")); err != nil {
			return err
		}
	}
	return w.Flush()
}

// remark writes a line to standard error.
func remark(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln("ductus:", quote.Terminal(fmt.Sprintf(format, args...)))
}

// newProgress returns a function that shows one bar for each task in turn on
// standard error, if that is a terminal.
func newProgress() func(task string, done, total int) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func(string, int, int) {}
	}
	var lock sync.Mutex
	var bar *progressbar.ProgressBar
	var shown string
	return func(task string, done, total int) {
		lock.Lock()
		defer lock.Unlock()
		if bar == nil || bar.IsFinished() || task != shown || total != bar.GetMax() {
			bar, shown = progressbar.NewOptions(total,
				progressbar.OptionSetDescription(quote.Terminal(task)), progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish()), task
		}
		_ = bar.Set(done) // a bar that cannot be drawn must not stop the work
	}
}
