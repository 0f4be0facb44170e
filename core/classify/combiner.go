package classify

import (
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// combiner is stacking (Wolpert, 1992): a perceptron or an extreme learning machine
// learns the label from what the branches said of pages that they were not fitted on.
type combiner struct {
	By      string `param:"by" oneof:"mlp,elm"`
	Hidden  int    `param:"hidden" range:"1,8192"`
	Refits  int    `param:"folds" range:"2,20"`
	learner learner

	Weights []kernel.Matrix `weights:"weights"`
}

type learner interface {
	Check() error
	Apply(stage.Vector) (stage.Scores, error)
}

// CombinerStage is the trained combiner.
func CombinerStage() stage.Definition {
	return stage.Define("combiner", "Learns to combine the scores of branches, from pages that they were not fitted on.",
		&combiner{By: "mlp", Hidden: 512, Refits: 3})
}

func (s *combiner) Folds() int { return s.Refits }

// evidence sets the scores end to end. Roots let the runners-up be heard.
func evidence(parts stage.Many[stage.Scores]) stage.Vector {
	v := stage.Vector(slices.Concat(parts...))
	kernel.SignedRoot(v)
	return v
}

func (s *combiner) Fit(data *stage.Data) error {
	joined := *data
	joined.Each = func(visit func(stage.Sample) error) error {
		return data.Each(func(sample stage.Sample) error {
			sample.Value = evidence(stage.As[stage.Many[stage.Scores]](sample.Value))
			return visit(sample)
		})
	}
	if s.By == "mlp" {
		net := s.perceptron()
		err := net.Fit(&joined)
		s.Weights = net.Weights
		return err
	}
	machine := &elm{Hidden: s.Hidden, Ridge: 0.1}
	err := machine.Fit(&joined)
	s.Weights = []kernel.Matrix{machine.Mean, machine.Inputs, machine.Biases, machine.Outputs}
	return err
}

func (s *combiner) perceptron() *mlp {
	return &mlp{Hidden: s.Hidden, Epochs: 8, Dropout: 0.3, Decay: 0.1, Weights: s.Weights}
}

func (s *combiner) Check() error {
	switch w := s.Weights; {
	case s.By == "mlp":
		s.learner = s.perceptron()
	case len(w) == 4:
		s.learner = &elm{Hidden: s.Hidden, Mean: w[0], Inputs: w[1], Biases: w[2], Outputs: w[3]}
	default:
		return stage.ErrWeights
	}
	return s.learner.Check()
}

func (s *combiner) Apply(parts stage.Many[stage.Scores]) (stage.Scores, error) {
	return s.learner.Apply(evidence(parts))
}

// rules are the fixed rules that vote.
var rules = [...]string{"product", "sum", "min", "max", "mean", "median"}

func voteOfRules(voters []string, parts []stage.Scores) (stage.Scores, error) {
	votes := make([]stage.Scores, len(voters))
	for i, rule := range voters {
		var err error
		if votes[i], err = Fuse(rule, parts); err != nil {
			return nil, err
		}
		if rule == "sum" { // or it would weigh more than the others in a tie
			kernel.Scale(votes[i], 1/float32(len(parts)))
		}
	}
	return Fuse("vote", votes)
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
			fused, err := Fuse(rule, stage.As[stage.Many[stage.Scores]](sample.Value))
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
