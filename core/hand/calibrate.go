package hand

import (
	"errors"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/netvlad"
	"github.com/ductus-project/ductus/core/reduce"
	"github.com/ductus-project/ductus/core/stage"
)

func (p *population) Fit(data *stage.Data) error {
	var known []Known
	err := data.Each(func(s stage.Sample) error {
		halves := stage.As[stage.Many[stage.Vector]](s.Value)
		if len(halves) != netvlad.Count {
			return errors.New("it must follow netvlad-halves")
		}
		if s.Copy == 0 {
			known = append(known, Known{strconv.Itoa(s.Class), Sample{halves[netvlad.Whole], measureHalves(halves)}})
		}
		return nil
	})
	if err != nil {
		return err
	}
	return p.fit(known, data.Rand)
}

// WithPopulation returns a recogniser that describes pages as r does, but whose
// background and calibration are fitted on the known pages alone.
func (r *Recogniser) WithPopulation(known []Known) (*Recogniser, error) {
	if r.population == nil {
		return nil, errors.New("the model has no population to replace")
	}
	other := *r
	other.population = &population{Rank: r.population.Rank}
	return &other, other.population.fit(known, rand.New(rand.NewPCG(1, 1)))
}

// fit calibrates on pairs whose writers are kept out of the background that judges
// them. Pairs from two hands are of one kind of writing, as users' pairs are.
func (p *population) fit(known []Known, rng *rand.Rand) error {
	const folds, kinds, sortings, fewestPairs, largestFold = 4, 5, 8, 10, 1000
	if err := p.fitBackground(known, rng); err != nil {
		return err
	}
	// Where k-means draws the borders between kinds is partly chance, so a pair counts once for each of several sortings.
	var sorted [sortings][]int
	for i := range sorted {
		sorted[i] = reduce.Nearest(p.Places, reduce.KMeans(p.Places, kinds, rng))
	}
	writers := map[string]int{}
	for _, k := range known {
		if _, ok := writers[k.Writer]; !ok {
			writers[k.Writer] = len(writers)
		}
	}
	var same, different []likeness
	for fold := range folds {
		var others []Known
		var tested []int
		for i, k := range known {
			if writers[k.Writer]%folds != fold {
				others = append(others, k)
			} else if len(tested) < largestFold {
				tested = append(tested, i)
			}
		}
		judge, traits := &population{Rank: p.Rank}, make([]trait, len(tested))
		if err := judge.fitBackground(others, rng); err != nil {
			return err
		}
		for a, i := range tested {
			traits[a] = judge.traitOf(known[i].Sample)
			for b, j := range tested[:a] {
				l := likenessOf(traits[a], traits[b])
				if known[i].Writer == known[j].Writer {
					same = append(same, l)
					continue
				}
				for _, kindOf := range sorted {
					if kindOf[i] == kindOf[j] {
						different = append(different, l)
					}
				}
			}
		}
	}
	if min(len(same), len(different)) < fewestPairs {
		return errors.New("calibration needs at least ten pairs of pages from one hand, and some thirty hands")
	}
	p.Calibration = kernel.Stack([][]float32{logistic(same, different, 0), logistic(same, different, 1)})
	return nil
}

func (p *population) fitBackground(known []Known, rng *rand.Rand) error {
	if len(known) < 3 {
		return errors.New("a population needs more writers")
	}
	vectors := kernel.NewMatrix(len(known), len(known[0].Vector))
	for i, k := range known {
		copy(vectors.Row(i), k.Vector)
	}
	// With few pages every axis would be one page's own.
	c, err := reduce.PCA(vectors, min(p.Rank, len(known)/8+1), rng)
	if err != nil {
		return err
	}
	p.Mean, p.Axes, p.Damping = kernel.RowMatrix(c.Mean), c.Axes, kernel.NewMatrix(1, c.Axes.Rows)
	for i, variance := range c.Variances {
		p.Damping.Data[i] = 1 - sqrt(c.Variances[c.Axes.Rows-1]/2/variance)
	}
	p.Places = c.Projection(0).Apply(vectors)
	for i := range p.Places.Rows {
		kernel.Normalise(p.Places.Row(i))
	}
	return nil
}

// logistic fits, by Newton's method, the weights that turn one set of features into
// a log₁₀ likelihood ratio. The two classes weigh the same, so that no prior enters.
func logistic(same, different []likeness, set int) []float32 {
	const rounds, ridge = 25, 1e-6 // the ridge keeps classes that never overlap from giving infinite odds
	weights := make([]float32, featureCount)
	for range rounds {
		slope, curvature := kernel.NewMatrix(1, featureCount), kernel.NewMatrix(featureCount, featureCount)
		kernel.AddScaled(slope.Data, weights, -ridge)
		for truth, class := range [][]likeness{different, same} {
			for _, l := range class {
				x, share := l.features()[set], 1/float32(len(class))
				chance := float32(1 / (1 + math.Exp(-float64(kernel.Dot(weights, x[:])))))
				kernel.AddScaled(slope.Data, x[:], share*(float32(truth)-chance))
				for i, v := range x {
					kernel.AddScaled(curvature.Row(i), x[:], share*chance*(1-chance)*v)
				}
			}
		}
		kernel.AddScaled(weights, kernel.MatMul(slope, kernel.RidgeInverse(curvature, ridge)).Data, 1)
	}
	kernel.Scale(weights, 1/math.Ln10)
	return weights
}
