package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/ductus-project/ductus/core/quote"
	"github.com/ductus-project/ductus/tools/evaluate"
)

// Text writes one outcome for a terminal.
func Text(w io.Writer, o evaluate.Outcome) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s. %s\n", quote.Terminal(o.Name), quote.Terminal(o.Protocol))
	b.WriteString("  SYSTEM\tTOP-1 (95% INTERVAL)\tTOP-5\tTOP-10\tMAP\tEER\tREFUSED\tMS A PAGE\n")
	for _, r := range o.Results {
		fmt.Fprintf(&b, "  %s\t%v\t%v\t%v\t%.1f\t%s\t%d\t%.0f\n",
			quote.Terminal(r.System), r.Top1, r.Top5, r.Top10, r.MAP, r.EERText(), len(r.Refused), 1000*r.Cost.PageSeconds)
	}
	if a := o.ANOVA; a != nil {
		fmt.Fprintf(&b, "  ANOVA over classes: F(%d, %d) = %.2f, p = %.3g\n", a.Between, a.Within, a.F, a.P)
	}
	for _, p := range o.Paired {
		fmt.Fprintf(&b, "  McNemar, %s against %s: %d pages to %d, p = %.3g\n",
			quote.Terminal(o.Results[p.A].System), quote.Terminal(o.Results[p.B].System), p.OnlyA, p.OnlyB, p.Holm)
	}
	return align(w, b.String()+"\n")
}

func align(w io.Writer, cells string) error {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(columns, cells); err != nil {
		return err
	}
	return columns.Flush()
}

// Table writes a Markdown table with a row for each system and its top-1 on each
// test. The costs are those of the first test.
func Table(w io.Writer, systems []*evaluate.System, outcomes []evaluate.Outcome) error {
	head := []string{"Recipe"}
	for _, o := range outcomes {
		head = append(head, o.Name)
	}
	head = append(head, "ms a page", "Training, s", "Peak memory, MB", "Size, MB", "As int8, MB", "Paper")
	var b strings.Builder
	b.WriteString(markdownRow(head) + strings.Repeat("|---", len(head)) + "|\n")
	for i, system := range systems {
		row := []string{system.Name}
		for _, o := range outcomes {
			row = append(row, fmt.Sprintf("%.1f", o.Results[i].Top1.Percent))
		}
		b.WriteString(markdownRow(append(append(row, costCells(outcomes[0].Results[i].Cost)...), system.Paper)))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func costCells(c evaluate.Cost) []string {
	var training, peak string
	if c.PeakBytes > 0 {
		training, peak = fmt.Sprintf("%.0f", c.TrainSeconds), fmt.Sprintf("%.0f", float64(c.PeakBytes)/1e6)
	}
	if c.Cached {
		training += " (cached)"
	}
	return []string{
		fmt.Sprintf("%.0f", 1000*c.PageSeconds), training, peak,
		fmt.Sprintf("%.2f", float64(c.Bytes)/1e6), fmt.Sprintf("%.2f", float64(c.QuantizedBytes)/1e6),
	}
}

func markdownRow(cells []string) string {
	plain := strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", `\<`, "[", `\[`, "*", `\*`, "`", "\\`")
	row := "|"
	for _, cell := range cells {
		row += " " + plain.Replace(quote.Terminal(cell)) + " |"
	}
	return row + "\n"
}

// Verdicts writes one system's figures in one trial, for a terminal.
func Verdicts(w io.Writer, v evaluate.Verdicts) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, by %s\n", v.Name, quote.Terminal(v.System))
	for _, f := range v.Figures {
		fmt.Fprintf(&b, "  %s\t%.3g\tof %d\n", quote.Terminal(f.Name), f.Value, f.Of)
	}
	return align(w, b.String()+"\n")
}
