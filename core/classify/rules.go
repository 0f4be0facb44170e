package classify

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// rules are the fixed rules that vote.
var rules = [...]string{"product", "sum", "min", "max", "mean", "median"}

func voteOfRules(voters []string, parts []stage.Scores) (stage.Scores, error) {
	votes := make([]stage.Scores, len(voters))
	for i, rule := range voters {
		var err error
		if votes[i], err = fuseBy(rule, parts); err != nil {
			return nil, err
		}
		if rule == "sum" { // or it would weigh more than the others in a tie
			kernel.Scale(votes[i], 1/float32(len(parts)))
		}
	}
	return fuseBy("vote", votes)
}

type voteRules struct{}

// VoteRulesStage is Korichi's fusion: each fixed rule names a label, and the majority wins.
func VoteRulesStage() stage.Definition {
	return stage.Define("vote-rules", "Lets the product, sum, min, max, mean and median rules vote.", &voteRules{})
}

func (*voteRules) Apply(parts stage.Many[stage.Scores]) (stage.Scores, error) {
	return voteOfRules(rules[:], parts)
}

// bestRules is Tamen's second level: a vote among the rules that do best on pages
// that the branches were not fitted on.
type bestRules struct {
	Count  int `param:"count" range:"1,5"`
	Refits int `param:"folds" range:"2,20"`

	Mistakes kernel.Matrix `weights:"mistakes,exact"` // of each rule
}

// BestRulesStage lets the best of the fixed rules vote.
func BestRulesStage() stage.Definition {
	return stage.Define("best-rules", "Lets the fixed rules that do best on held-out pages vote.", &bestRules{Count: 3, Refits: 3})
}

func (s *bestRules) Folds() int { return s.Refits }

func (s *bestRules) Fit(data *stage.Data) error {
	s.Mistakes = kernel.NewMatrix(1, len(rules))
	return data.Each(func(sample stage.Sample) error {
		for i, rule := range rules {
			fused, err := fuseBy(rule, stage.As[stage.Many[stage.Scores]](sample.Value))
			if err != nil {
				return err
			}
			// The sum ranks as the mean does, and must not take a second seat.
			if kernel.ArgMax(fused) != sample.Class || rule == "sum" {
				s.Mistakes.Data[i]++
			}
		}
		return nil
	})
}

func (s *bestRules) Check() error { return stage.CheckLength(len(s.Mistakes.Data), len(rules)) }

func (s *bestRules) Apply(parts stage.Many[stage.Scores]) (stage.Scores, error) {
	var voters []string
	for _, i := range kernel.Smallest(s.Mistakes.Data, s.Count) {
		voters = append(voters, rules[i])
	}
	return voteOfRules(voters, parts)
}
