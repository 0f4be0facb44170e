package train

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/stage"
)

// checkCombiners refuses a combiner that does not stand right after branches. It would learn from
// the scores of pages that the classifiers before it were fitted on, which are all too good.
func checkCombiners(chain model.Chain) error {
	for i, step := range chain {
		if _, combines := step.Stage.(stage.Combiner); combines && (i == 0 || combinerAfter(chain, i-1) == nil) {
			return fmt.Errorf("stage %s must stand right after the branches that it combines", step.ID)
		}
		for _, branch := range step.Branches {
			if err := checkCombiners(branch.Chain); err != nil {
				return err
			}
		}
	}
	return nil
}

func combinerAfter(chain model.Chain, i int) stage.Combiner {
	if chain[i].Branches == nil || i+1 == len(chain) {
		return nil
	}
	combiner, _ := chain[i+1].Stage.(stage.Combiner)
	return combiner
}

// combine fits a combiner on what the branches say of pages that they were not
// fitted on, and then fits the branches on all pages.
func (r *run) combine(fork, combiner *model.Step, folds int, in flow) (flow, error) {
	in = r.remembered(in)
	values, errs := make([]stage.Value, len(in.items)), make([]error, len(in.items))
	foldOf := r.folds(folds)
	for fold := range folds {
		var fitted, tested []int
		for i, it := range in.items {
			if foldOf[it.page] == fold {
				tested = append(tested, i)
			} else {
				fitted = append(fitted, i)
			}
		}
		if len(fitted) == 0 {
			return flow{}, errors.New("there are too few pages to fit a combiner")
		}
		trial, held := model.Chain{fork}.Unfitted(), r.held.Load()
		if _, err := r.branch(trial[0].Branches, in.subset(fitted)); err != nil {
			return flow{}, err
		}
		r.held.Store(held) // what the trial kept has gone with it
		next := 0
		for value, err := range parallel.Map(slices.Values(tested), r.Jobs, in.through(trial[0]).at) {
			values[tested[next]], errs[tested[next]] = value, err
			next++
		}
	}
	outOfFold := flow{items: in.items, at: func(i int) (stage.Value, error) { return values[i], errs[i] }}
	if err := r.fit(combiner, outOfFold); err != nil {
		return flow{}, err
	}
	out, err := r.branch(fork.Branches, in)
	out.key = ""
	return out.through(combiner), err
}

// folds gives each page a fold. Each label's pages are cut into runs, since
// neighbours in a set often share a writer or a sheet.
func (r *run) folds(count int) []int {
	total, seen := map[string]int{}, map[string]int{}
	for _, page := range r.pages {
		total[page.Label]++
	}
	foldOf := make([]int, len(r.pages))
	for i, page := range r.pages {
		shift := int(hashOf(page.Label) % uint64(count)) // spreads labels of few pages over all folds
		if total[page.Label] >= count {
			shift = 0
		}
		foldOf[i] = (seen[page.Label]*count/total[page.Label] + shift) % count
		seen[page.Label]++
	}
	return foldOf
}
