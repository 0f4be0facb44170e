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
