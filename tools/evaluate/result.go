package evaluate

import (
	"slices"

	"github.com/ductus-project/ductus/tools/corpus"
	"github.com/ductus-project/ductus/tools/evaluate/measure"
)

// A Result is how one system did on one test.
type Result struct {
	System string `json:"system"`
	measure.Summary
	Refused []Refusal `json:"refused"`
	Cost    Cost      `json:"cost"`

	// Answers are those to the pages of Questioned.
	Answers    []measure.Answer `json:"-"`
	Questioned []corpus.Page    `json:"-"`
}

// A Refusal is a page that a system gave no answer for, or could not enrol.
type Refusal struct {
	Path  string `json:"path"`
	Page  int    `json:"page"`
	Error string `json:"error"`
}

// An Outcome holds the results of all systems on one test, and the tests between them.
type Outcome struct {
	Name     string           `json:"test"`
	Protocol string           `json:"protocol"`
	Results  []Result         `json:"results"`
	ANOVA    *measure.ANOVA   `json:"anova,omitempty"`
	Paired   []measure.Paired `json:"paired,omitempty"`

	Pages []corpus.Page `json:"-"`
}

// Compare sets the results of several systems on the test side by side.
func (t Test) Compare(results []Result) Outcome {
	answers, rates := make([][]measure.Answer, len(results)), make([][]float64, len(results))
	for i, result := range results {
		answers[i] = result.Answers
		for _, class := range result.Classes {
			rates[i] = append(rates[i], class.Sensitivity)
		}
	}
	return Outcome{
		Name: t.Name, Protocol: t.Protocol, Results: results, Pages: t.pages,
		ANOVA: measure.AnalyseVariance(rates), Paired: measure.ComparePairs(answers),
	}
}

func (r *Result) add(page corpus.Page, answer measure.Answer) {
	r.Questioned, r.Answers = append(r.Questioned, page), append(r.Answers, answer)
}

func (r *Result) miss(page corpus.Page, err error) {
	r.add(page, measure.Answer{Truth: page.Label})
	r.refuse(page, err)
}

func (r *Result) refuse(page corpus.Page, err error) {
	if refusal := (Refusal{page.Path, page.Number, err.Error()}); !slices.Contains(r.Refused, refusal) {
		r.Refused = append(r.Refused, refusal)
	}
}
