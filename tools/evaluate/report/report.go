// Package report presents the outcomes of an evaluation: as text, as a Markdown
// table, and as one HTML file with its curves and pictures inside it. It imports
// evaluate and what is below it.
package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"image/jpeg"
	"io"
	"math"
	"slices"

	"github.com/ductus-project/ductus/tools/corpus"
	"github.com/ductus-project/ductus/tools/evaluate"
	"github.com/ductus-project/ductus/tools/evaluate/measure"
)

// Mark is in every HTML report, and tells one from any other file.
const Mark = "<title>Ductus evaluation</title>"

const (
	mistakesShown = 6
	thumbnailSide = 640
)

//go:embed report.html
var layout string

type section struct {
	evaluate.Outcome
	Curves  []picture
	Details []detail
}

type detail struct {
	evaluate.Result
	Matrix   matrix
	Mistakes [][]picture
}

type picture struct {
	Caption, Label, Path string
	Source               template.URL
}

// HTML writes the report.
func HTML(w io.Writer, outcomes []evaluate.Outcome) error {
	page, err := template.New("").Funcs(template.FuncMap{"add": func(a, b int) int { return a + b }}).Parse(layout)
	if err != nil {
		return err
	}
	sections := make([]section, len(outcomes))
	for i, outcome := range outcomes {
		sections[i].Outcome = outcome
		if sections[i].Curves, err = curves(outcome.Results); err != nil {
			return err
		}
		for _, r := range outcome.Results {
			sections[i].Details = append(sections[i].Details, detail{r, confusionMatrix(r.Summary), worstMistakes(r, outcome.Pages)})
		}
	}
	return page.Execute(w, sections)
}

// worstMistakes shows the pages whose right label ranked lowest, each beside a
// page of the label that it was given and another of its own.
func worstMistakes(r evaluate.Result, pages []corpus.Page) [][]picture {
	var wrong []int
	for i, answer := range r.Answers {
		if answer.Said() != "" && !answer.Right() {
			wrong = append(wrong, i)
		}
	}
	depth := func(i int) int { return cmp.Or(r.Answers[i].Rank(), math.MaxInt) }
	slices.SortStableFunc(wrong, func(a, b int) int { return cmp.Compare(depth(b), depth(a)) })
	var rows [][]picture
	for _, i := range wrong[:min(len(wrong), mistakesShown)] {
		page, answer := r.Questioned[i], r.Answers[i]
		row := []picture{thumbnail(rankCaption(answer), page)}
		for _, other := range [][2]string{{"Taken for", answer.Said()}, {"Another page of", answer.Truth}} {
			shown := picture{Caption: other[0], Label: other[1]}
			if j := slices.IndexFunc(pages, func(p corpus.Page) bool { return p.Label == other[1] && p.Key != page.Key }); j >= 0 {
				shown = thumbnail(other[0], pages[j])
			}
			row = append(row, shown)
		}
		rows = append(rows, row)
	}
	return rows
}

func rankCaption(answer measure.Answer) string {
	if answer.Rank() == 0 {
		return "Questioned; the system does not know its label,"
	}
	return fmt.Sprintf("Questioned; rank %d went to its label,", answer.Rank())
}

// thumbnail has no source where the page does not load; the refusals say why.
func thumbnail(caption string, page corpus.Page) picture {
	shown := picture{Caption: caption, Label: page.Label, Path: page.Name}
	var file bytes.Buffer
	if pixels, err := page.Load(); err == nil && jpeg.Encode(&file, pixels.Fit(thumbnailSide).Image(), nil) == nil {
		shown.Source = dataURL("image/jpeg", file.Bytes())
	}
	return shown
}

func dataURL(kind string, content []byte) template.URL {
	return template.URL("data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(content))
}
