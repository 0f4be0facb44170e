package classify

import (
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// probabilities is the softmax of logs/temperature, in place. kernel.Softmax raises all
// chances below 2⁻⁶⁰ to that, which would tie the runners-up and blunt the product rule.
func probabilities(logs []float32, temperature float64) stage.Scores {
	largest, total := slices.Max(logs), 0.0
	for i, v := range logs {
		p := math.Exp(float64(v-largest) / temperature)
		logs[i], total = float32(p), total+p
	}
	kernel.Scale(logs, float32(1/total))
	return logs
}

// logPrior is finite even for a label with no samples, as stored weights must be.
func logPrior(count float32) float32 {
	if count == 0 {
		return -1e30
	}
	return float32(math.Log(float64(count)))
}

type shareOdds struct {
	Temperature float64 `param:"temperature" range:"0.01,1000"`
}

// ScoreSoftmaxStage turns scores of each label against the rest into probabilities
// that add up to 1: the softmax of their log-odds, which for svm are its margins.
func ScoreSoftmaxStage() stage.Definition {
	return stage.Define("softmax", "Turns scores of each label against the rest into probabilities that add up to 1.", &shareOdds{Temperature: 1})
}

func (s *shareOdds) Apply(scores stage.Scores) (stage.Scores, error) {
	const surest = 1e-7
	logs := make([]float32, len(scores))
	for i, score := range scores {
		p := min(max(float64(score), surest), 1-surest)
		logs[i] = float32(math.Log(p / (1 - p)))
	}
	return probabilities(logs, s.Temperature), nil
}
