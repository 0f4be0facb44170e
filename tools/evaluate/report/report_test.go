package report

import (
	"encoding/base64"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/corpus"
	"github.com/ductus-project/ductus/tools/evaluate"
	"github.com/ductus-project/ductus/tools/evaluate/measure"
)

const markup = "<script>|\x1b[2J"

// outcome has three pages, of which the last is named wrongly.
func outcome() evaluate.Outcome {
	r := evaluate.Result{System: markup}
	for i, truth := range []string{markup, "b", "b"} {
		page := corpus.Page{}
		page.Name, page.Label, page.Key = markup, truth, string(rune('0'+i))
		page.Load = func() (*raster.Gray, error) { return raster.NewPaper(9, 9), nil }
		r.Questioned = append(r.Questioned, page)
		r.Answers = append(r.Answers, measure.NewAnswer(truth, []measure.Candidate{{Label: markup, Score: 0.5}, {Label: "b", Score: float64(i % 2)}}))
	}
	r.Summary = measure.Summarise(r.Answers)
	return evaluate.Outcome{Name: markup, Results: []evaluate.Result{r}, Pages: r.Questioned}
}

func TestHTMLHoldsItsPicturesAndKeepsTextAsText(t *testing.T) {
	var page strings.Builder
	if err := HTML(&page, []evaluate.Outcome{outcome()}); err != nil {
		t.Fatal(err)
	}
	all, kinds := page.String(), map[string]int{}
	for _, source := range regexp.MustCompile(`src="data:([^,]*);base64,([^"]*)"`).FindAllStringSubmatch(page.String(), -1) {
		content, err := base64.StdEncoding.DecodeString(html.UnescapeString(source[2]))
		if err != nil {
			t.Fatal(err)
		}
		kinds[html.UnescapeString(source[1])]++
		all += string(content)
	}
	if kinds["image/svg+xml"] != 3 || kinds["image/jpeg"] != 3 {
		t.Errorf("pictures = %v, want three curves and one mistake of three pages", kinds)
	}
	if strings.Contains(all, "<script") || !strings.Contains(all, Mark) || !strings.Contains(all, "66.7 (20.8–93.9)") {
		t.Errorf("the report is not as it should be:\n%s", page.String())
	}
}

func TestTablesKeepTextAsText(t *testing.T) {
	var text, table strings.Builder
	if err := Text(&text, outcome()); err != nil || strings.Contains(text.String(), "\x1b") {
		t.Errorf("text = %q, %v", text.String(), err)
	}
	err := Table(&table, []*evaluate.System{{Name: markup, Paper: "99 on X"}}, []evaluate.Outcome{outcome()})
	if row := strings.Split(table.String(), "\n")[2]; err != nil || !strings.HasPrefix(row, `| \<script>\|`) ||
		!strings.Contains(row, "| 66.7 |") || !strings.HasSuffix(row, "| 99 on X |") {
		t.Errorf("table = %q, %v", table.String(), err)
	}
}
