package model

import (
	"fmt"
	"slices"
	"strings"
)

// With returns the recipe with one change, in either of two forms:
//
//	STAGE.PARAMETER=VALUE   sets a parameter
//	STAGE=OTHER a=1; NEXT   puts other stages, or none, in its place
//
// STAGE means every stage of that name, and BRANCH/STAGE only those in a branch.
// BRANCH/= drops a branch.
func (r Recipe) With(change string) (Recipe, error) {
	target, value, ok := strings.Cut(change, "=")
	if !ok {
		return nil, fmt.Errorf("%q is not of the form STAGE.PARAMETER=VALUE", change)
	}
	target, parameter, setsParameter := strings.Cut(strings.TrimSpace(target), ".")
	e := edit{stage: target}
	if branch, name, ok := strings.Cut(target, "/"); ok {
		e.branch, e.stage = branch, name
	}
	var replacement Recipe
	if !setsParameter && strings.TrimSpace(value) != "" {
		var err error
		if replacement, err = parseText(strings.ReplaceAll(value, ";", "\n")); err != nil {
			return nil, fmt.Errorf("%q: %w", change, err)
		}
	}
	e.replace = func(step Instruction) Recipe {
		if !setsParameter {
			return replacement
		}
		others := slices.DeleteFunc(slices.Clone(step.Settings), func(s Setting) bool { return s.Name == parameter })
		step.Settings = append(others, Setting{parameter, strings.ReplaceAll(value, `"`, "")})
		return Recipe{step}
	}
	changed := e.apply(r, e.branch == "")
	if !e.found {
		return nil, fmt.Errorf("%q: the recipe has no %q", change, target)
	}
	return parseText(changed.String())
}

type edit struct {
	branch, stage string
	replace       func(Instruction) Recipe
	found         bool
}

func (e *edit) apply(r Recipe, inside bool) Recipe {
	var out Recipe
	for _, step := range r {
		if step.Branches == nil && inside && step.Stage == e.stage {
			out, e.found = append(out, e.replace(step)...), true
			continue
		}
		var forks []Fork
		for _, fork := range step.Branches {
			if fork.Name == e.branch && e.stage == "" {
				e.found = true
				continue
			}
			forks = append(forks, Fork{fork.Name, e.apply(fork.Recipe, inside || fork.Name == e.branch)})
		}
		step.Branches = forks
		out = append(out, step)
	}
	return out
}
