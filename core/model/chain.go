package model

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/ductus-project/ductus/core/stage"
)

// ErrUnknownStage marks a recipe that needs a stage which was not offered.
var ErrUnknownStage = errors.New("unknown stage")

// Chain is a checked recipe whose stages exist, fitted or not.
type Chain []*Step

// Step is one stage with its parameters and weights, or a run of branches.
type Step struct {
	stage.Definition
	ID       string     // unique in the model, such as "3.pca" or "2.lbp/1.svm"
	Gives    stage.Type // the type of the chain's value after this step
	Stage    any        // the stage's struct; nil for branches
	Branches []Branch
}

// Branch is one of the chains that share a step's input.
type Branch struct {
	Name  string
	Chain Chain
}

// build makes the stages of a recipe, and checks that each can take what the one before gives.
func build(recipe Recipe, stages []stage.Definition, prefix string, have stage.Type) (Chain, error) {
	var chain Chain
	for i, instruction := range recipe {
		step := &Step{ID: fmt.Sprintf("%s%d.%s", prefix, i+1, instruction.Stage)}
		if instruction.Branches != nil {
			if err := step.buildBranches(instruction, stages, have); err != nil {
				return nil, err
			}
		} else if err := step.buildStage(instruction, stages, have); err != nil {
			return nil, fmt.Errorf("recipe line %d: %s: %w", instruction.Line, instruction.Stage, err)
		}
		chain, have = append(chain, step), step.Gives
	}
	return chain, nil
}

func (s *Step) buildStage(instruction Instruction, stages []stage.Definition, have stage.Type) error {
	err := ErrUnknownStage
	for _, d := range stages {
		if d.Name != instruction.Stage {
			continue
		}
		if d.In.Kind != have.Kind || d.In.Depth > have.Depth {
			err = fmt.Errorf("it takes %s, but is given %s", d.In, have)
			continue
		}
		s.Definition, s.Stage = d, d.New()
		s.Gives = stage.Type{Kind: d.Out.Kind, Depth: have.Depth - d.In.Depth + d.Out.Depth}
		return configure(s.Stage, instruction.Settings)
	}
	return err
}

func (s *Step) buildBranches(instruction Instruction, stages []stage.Definition, have stage.Type) error {
	for _, fork := range instruction.Branches {
		chain, err := build(fork.Recipe, stages, s.ID+fork.Name+"/", have)
		if err != nil {
			return err
		}
		gives := chain.Gives()
		gives.Depth++
		if s.Branches != nil && gives != s.Gives {
			return fmt.Errorf("recipe line %d: branch %s gives %s, but branch %s gives %s",
				fork.Line, s.Branches[0].Name, s.Branches[0].Chain.Gives(), fork.Name, chain.Gives())
		}
		s.Gives, s.Branches = gives, append(s.Branches, Branch{fork.Name, chain})
	}
	return nil
}

// Gives returns the type of the chain's result.
func (c Chain) Gives() stage.Type { return c[len(c)-1].Gives }

// Stages visits every stage in the order of the recipe, those in branches too.
func (c Chain) Stages() iter.Seq[*Step] {
	var steps []*Step
	for _, step := range c {
		if step.Stage != nil {
			steps = append(steps, step)
		}
		for _, branch := range step.Branches {
			steps = slices.AppendSeq(steps, branch.Chain.Stages())
		}
	}
	return slices.Values(steps)
}

// Recipe returns the chain's recipe with every parameter spelt out, so that a
// saved model does not depend on the defaults of a later release.
func (c Chain) Recipe() Recipe {
	recipe := make(Recipe, len(c))
	for i, step := range c {
		recipe[i].Stage = step.Name
		for _, branch := range step.Branches {
			recipe[i].Branches = append(recipe[i].Branches, Fork{Name: branch.Name, Recipe: branch.Chain.Recipe()})
		}
		if step.Stage != nil {
			for _, p := range Parameters(step.Stage) {
				recipe[i].Settings = append(recipe[i].Settings, Setting{p.Name, p.Value()})
			}
		}
	}
	return recipe
}

// Run passes a value through the chain.
func (c Chain) Run(v stage.Value) (stage.Value, error) { return c.Trace(v, nil) }

// Trace is Run, and shows watch what each stage gives, in branches too.
func (c Chain) Trace(v stage.Value, watch func(*Step, stage.Value)) (stage.Value, error) {
	for _, step := range c {
		if step.Stage != nil {
			var err error
			if v, err = step.run(v); err != nil {
				return nil, err
			}
			if watch != nil {
				watch(step, v)
			}
			continue
		}
		results := make(stage.Parts, len(step.Branches))
		var used budget
		for i, branch := range step.Branches {
			var err error
			if results[i], err = branch.Chain.Trace(v, watch); err != nil {
				return nil, err
			}
			if err := used.spend(step, results[i]); err != nil {
				return nil, err
			}
		}
		v = results
	}
	return v, nil
}

// run applies the stage to v, or to each of v's parts if v is nested deeper than
// the stage takes. Parts with no writing drop out.
func (s *Step) run(v stage.Value) (out stage.Value, err error) {
	if v.Type().Depth > s.In.Depth {
		var results stage.Parts
		var used budget
		for _, part := range v.(stage.Parts) {
			if result, err := s.run(part); err == nil {
				if err := used.spend(s, result); err != nil {
					return nil, err
				}
				results = append(results, result)
			} else if !errors.Is(err, stage.ErrNoWriting) {
				return nil, err
			}
		}
		if results == nil {
			return nil, stage.ErrNoWriting
		}
		return results, nil
	}
	defer s.blame(&err)
	return s.Apply(s.Stage, v)
}

// Check lets the stage check and unpack its weights.
func (s *Step) Check() (err error) {
	defer s.blame(&err)
	if checker, ok := s.Stage.(stage.Checker); ok {
		if err := checker.Check(); err != nil {
			return fmt.Errorf("stage %s: %w", s.ID, err)
		}
	}
	return nil
}

// blame turns a panic into an error. Weights from a file can disagree with their
// neighbours' in size, which no stage can know before it meets the value.
func (s *Step) blame(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("stage %s failed, and the model may be damaged: %v", s.ID, cause)
	}
}
