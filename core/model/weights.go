package model

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// Weight is one matrix of a stage's fitted numbers.
type Weight struct {
	Name   string // unique in the model
	Exact  bool   // never quantized
	Matrix kernel.Matrix
}

// weightField is a stage's field of type kernel.Matrix or []kernel.Matrix.
type weightField struct {
	name    string
	exact   bool
	pointer any
}

func (s *Step) weightFields() []weightField {
	var fields []weightField
	for info, field := range reflect.ValueOf(s.Stage).Elem().Fields() {
		if name, option, _ := strings.Cut(info.Tag.Get("weights"), ","); name != "" {
			fields = append(fields, weightField{s.ID + "." + name, option == "exact", field.Addr().Interface()})
		}
	}
	return fields
}

func (f weightField) item(i int) string { return fmt.Sprintf("%s.%d", f.name, i) }

// Weights lists the fitted numbers of the chain, sharing their storage.
func (c Chain) Weights() []Weight {
	var weights []Weight
	for step := range c.Stages() {
		for _, f := range step.weightFields() {
			switch p := f.pointer.(type) {
			case *kernel.Matrix:
				weights = append(weights, Weight{f.name, f.exact, *p})
			case *[]kernel.Matrix:
				for i, m := range *p {
					weights = append(weights, Weight{f.item(i), f.exact, m})
				}
			}
		}
	}
	return weights
}

// setWeights gives each stage its matrices, and lets it check them.
func (c Chain) setWeights(stored map[string]kernel.Matrix) error {
	for step := range c.Stages() {
		for _, f := range step.weightFields() {
			switch p := f.pointer.(type) {
			case *kernel.Matrix:
				var ok bool
				if *p, ok = stored[f.name]; !ok {
					return fmt.Errorf("the weights %s are missing", f.name)
				}
			case *[]kernel.Matrix:
				for m, ok := stored[f.item(0)]; ok; m, ok = stored[f.item(len(*p))] {
					*p = append(*p, m)
				}
			}
		}
		if err := step.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Unfitted returns a chain of the same stages and parameters, with no weights but borrowed ones.
func (c Chain) Unfitted() Chain {
	fresh := make(Chain, len(c))
	for i, step := range c {
		fresh[i] = &Step{Definition: step.Definition, ID: step.ID, Gives: step.Gives}
		for _, branch := range step.Branches {
			fresh[i].Branches = append(fresh[i].Branches, Branch{branch.Name, branch.Chain.Unfitted()})
		}
		if _, borrows := step.Stage.(stage.Borrower); borrows {
			fresh[i].Stage = step.Stage
		} else if step.Stage != nil {
			fresh[i].Stage = step.New()
			old := Parameters(step.Stage)
			for j, p := range Parameters(fresh[i].Stage) {
				p.field.Set(old[j].field)
			}
		}
	}
	return fresh
}
