package inspect

import (
	"slices"
	"strings"

	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/stage"
)

// A Summary says what a model is.
type Summary struct {
	Name      string   `json:"name"`
	Hash      string   `json:"sha256,omitempty"`
	Quantized bool     `json:"quantized"`
	Gives     string   `json:"gives"`
	Labels    []string `json:"labels"`
	Recipe    string   `json:"recipe"`
	Weights   int      `json:"weights"`
	Stages    []Step   `json:"stages"`
}

// A Step is one stage of a model.
type Step struct {
	ID      string `json:"id"`
	Gives   string `json:"gives"`
	Weights int    `json:"weights"`
}

// Summarise lists a model's stages and counts their weights.
func Summarise(m *model.Model) Summary {
	s := Summary{
		Name: m.Name, Hash: m.Hash, Quantized: m.Quantized, Gives: m.Chain.Gives().String(),
		Labels: append([]string{}, m.Labels...), Recipe: m.Chain.Recipe().String(),
	}
	for step := range m.Chain.Stages() {
		count := 0
		for _, w := range (model.Chain{step}).Weights() {
			count += len(w.Matrix.Data)
		}
		s.Stages, s.Weights = append(s.Stages, Step{step.ID, step.Gives.String(), count}), s.Weights+count
	}
	return s
}

// A Kind is a stage as a recipe may name it.
type Kind struct {
	Name       string      `json:"name"`
	Takes      string      `json:"takes"`
	Gives      string      `json:"gives"`
	Learns     bool        `json:"learns"`
	Doc        string      `json:"doc"`
	Parameters []Parameter `json:"parameters"`
}

// A Parameter is a setting of a stage.
type Parameter struct {
	Name    string `json:"name"`
	Default string `json:"default"`
	// Allowed is the least and the greatest number, or the choices, parted by commas.
	Allowed string `json:"allowed,omitempty"`
}

// Kinds describes the stages, by name.
func Kinds(definitions []stage.Definition) []Kind {
	var kinds []Kind
	for _, d := range definitions {
		_, learns := d.New().(stage.Fitter)
		kind := Kind{d.Name, d.In.String(), d.Out.String(), learns, d.Doc, []Parameter{}}
		for _, p := range model.Parameters(d.New()) {
			kind.Parameters = append(kind.Parameters, Parameter{p.Name, p.Value(), p.Allowed})
		}
		kinds = append(kinds, kind)
	}
	slices.SortStableFunc(kinds, func(a, b Kind) int { return strings.Compare(a.Name, b.Name) })
	return kinds
}

// BeforeLearning gives the part of a chain that runs without being fitted, and
// whether that is all of it.
func BeforeLearning(chain model.Chain) (part model.Chain, whole bool) {
	for i, step := range chain {
		if _, learns := step.Stage.(stage.Fitter); learns {
			return chain[:i], false
		}
		cut, complete := &model.Step{ID: step.ID}, true
		for _, branch := range step.Branches {
			part, whole := BeforeLearning(branch.Chain)
			cut.Branches, complete = append(cut.Branches, model.Branch{Name: branch.Name, Chain: part}), complete && whole
		}
		if !complete {
			return append(chain[:i:i], cut), false
		}
	}
	return chain, true
}
