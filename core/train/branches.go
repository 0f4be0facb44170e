package train

import (
	"errors"
	"slices"

	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/stage"
)

// branch fits one branch at a time, and returns the flow of their results side by side.
func (r *run) branch(branches []model.Branch, in flow) (flow, error) {
	shared := r.remembered(in)
	release := shared.forget
	shared.forget = keep
	out, flows := flow{items: in.items, key: in.key}, make([]flow, len(branches))
	for b, branch := range branches {
		result, err := r.walk(branch.Chain, shared)
		if err != nil {
			return flow{}, err
		}
		if len(result.items) != len(in.items) {
			return flow{}, errors.New("altered copies are made before the branches, not inside one")
		}
		if flows[b] = r.cached(result); result.key == "" || out.key == "" {
			out.key = ""
		} else {
			out.key += "{\n" + result.key + "}\n"
		}
		if r.fitting && b+1 < len(branches) && r.held.Load() > memoryBudget/2 {
			flows[b] = r.settled(flows[b])
		}
	}
	out.forget = func(i int) {
		for _, f := range flows {
			f.forget(i)
		}
		release(i)
	}
	out.at = func(i int) (stage.Value, error) {
		if !r.fitting {
			defer release(i)
		}
		results := make(stage.Parts, len(flows))
		for b, f := range flows {
			var err error
			if results[b], err = f.at(i); err != nil {
				return nil, err
			}
		}
		return results, nil
	}
	return out, nil
}

// settled computes a flow now, which frees the larger values that it was made
// from. Errors show again when an item is asked for.
func (r *run) settled(in flow) flow {
	out := r.remembered(in)
	_ = parallel.For(len(in.items), r.Jobs, func(i int) error {
		_, err := out.at(i)
		return err
	})
	return out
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
