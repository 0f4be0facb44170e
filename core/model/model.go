// Package model reads recipes, checks them against the stages on offer, runs
// them, and stores them with their fitted weights. It imports plaintext, stage and
// what is below them, and knows no stage by name. Fitting is in package train.
package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// Model is a recipe with its fitted numbers.
type Model struct {
	Name   string   // what people call it, usually the recipe's name
	Labels []string // what its scores stand for
	Chain  Chain
	// Hash is the SHA-256, in hex, of the file that the model was loaded from.
	Hash string
	// Quantized says whether that file held int8 weights.
	Quantized bool
}

// New returns the model of a recipe, not yet fitted.
func New(name string, recipe Recipe, stages []stage.Definition) (*Model, error) {
	chain, err := build(recipe, stages, "", stage.Image{}.Type())
	if err != nil {
		return nil, err
	}
	// Or it would train, and be saved as a file that cannot be loaded.
	if len(chain.Recipe().String()) > MaxRecipeBytes {
		return nil, fmt.Errorf("with every parameter spelt out, a recipe may have at most %d bytes", MaxRecipeBytes)
	}
	return &Model{Name: name, Chain: chain}, nil
}

// Run passes a page through the whole model.
func (m *Model) Run(page *raster.Gray) (stage.Value, error) {
	return m.Chain.Run(stage.Image{Gray: page})
}

// Prediction is a classifier's answer for one page.
type Prediction struct {
	Labels []Scored `json:"labels"` // best first
}

// Scored is a label with its score.
type Scored struct {
	Label string  `json:"label"`
	Score float32 `json:"score"`
}

// Classifies says whether the model ends in one score for each label.
func (m *Model) Classifies() bool { return m.Chain.Gives() == stage.Scores{}.Type() }

// Predict ranks the model's labels for a page, and keeps the best top of them.
func (m *Model) Predict(page *raster.Gray, top int) (Prediction, error) {
	if !m.Classifies() {
		return Prediction{}, fmt.Errorf("the model gives %s, not scores for labels", m.Chain.Gives())
	}
	value, err := m.Run(page)
	if err != nil {
		return Prediction{}, err
	}
	scores := value.(stage.Scores)
	if len(scores) != len(m.Labels) {
		return Prediction{}, fmt.Errorf("the model is damaged: it has %d labels but gives %d scores", len(m.Labels), len(scores))
	}
	if !allFinite(scores) {
		return Prediction{}, errors.New("the model is damaged: its scores are not finite numbers")
	}
	ranked := make([]Scored, len(scores))
	for i, score := range scores {
		ranked[i] = Scored{m.Labels[i], score}
	}
	slices.SortStableFunc(ranked, func(a, b Scored) int { return cmp.Compare(b.Score, a.Score) })
	return Prediction{ranked[:min(max(top, 1), len(ranked))]}, nil
}

// Features returns the chain without its classifiers: up to the last vector on
// every path. It is nil if some path has no vector.
func (c Chain) Features() Chain {
	for i, step := range slices.Backward(c) {
		if step.Gives.Kind == (stage.Vector{}).Type().Kind {
			return c[:i+1]
		}
		var cut []Branch
		for _, branch := range step.Branches {
			if features := branch.Chain.Features(); features != nil {
				cut = append(cut, Branch{branch.Name, features})
			}
		}
		if cut != nil && len(cut) == len(step.Branches) {
			gives := cut[0].Chain.Gives()
			gives.Depth++
			return append(c[:i:i], &Step{ID: step.ID, Gives: gives, Branches: cut})
		}
	}
	return nil
}
