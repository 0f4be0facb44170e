package report

import (
	"maps"
	"slices"

	"github.com/ductus-project/ductus/tools/evaluate/measure"
)

// A matrix is a confusion matrix without its empty cells, so that its size
// grows with the pages and not with the square of the labels.
type matrix struct {
	Labels []string
	Cells  []cell
}

type cell struct {
	measure.Confusion
	Row, Column int
	// Shade grows with the cell's share of its row.
	Shade float64
}

// Labelled reports whether there is room to write the labels and counts.
func (m matrix) Labelled() bool { return len(m.Labels) <= 30 }

func confusionMatrix(s measure.Summary) matrix {
	pages := map[string]int{}
	counts := slices.Clone(s.Confusions)
	for _, c := range s.Confusions {
		pages[c.Said] = 0
	}
	for _, c := range s.Classes {
		pages[c.Label] = c.Pages
		if c.Right > 0 {
			counts = append(counts, measure.Confusion{Truth: c.Label, Said: c.Label, Count: c.Right})
		}
	}
	m := matrix{Labels: slices.Sorted(maps.Keys(pages))}
	for _, c := range counts {
		row, _ := slices.BinarySearch(m.Labels, c.Truth)
		column, _ := slices.BinarySearch(m.Labels, c.Said)
		m.Cells = append(m.Cells, cell{c, row, column, 0.3 + 0.7*float64(c.Count)/float64(pages[c.Truth])})
	}
	return m
}
