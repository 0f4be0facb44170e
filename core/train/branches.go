package train

import (
	"errors"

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
