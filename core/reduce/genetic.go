package reduce

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/stage"
)

// genetic breeds the set of values by which a nearest-mean classifier does best on
// training samples that its means were not made from (Siedlecki and Sklansky, 1989).
type genetic struct {
	Dimensions  int `param:"dimensions" range:"1,4096"`
	Population  int `param:"population" range:"4,1000"`
	Generations int `param:"generations" range:"1,10000"`

	Chosen kernel.Matrix `weights:"chosen,exact"` // 1 for each value that is kept, else 0
}

// GeneticStage selects values of a vector by a genetic algorithm.
func GeneticStage() stage.Definition {
	return stage.Define("genetic", "Keeps the values that a genetic algorithm finds best for telling labels apart.",
		&genetic{Dimensions: 48, Population: 32, Generations: 60})
}

type individual struct {
	genes []int // the values that it keeps
	cost  float64
}

func (s *genetic) Fit(data *stage.Data) error {
	t, err := newTrial(data)
	if err != nil {
		return err
	}
	const elite = 2
	all := t.means.Rows
	population := make([]individual, s.Population)
	for i := range population {
		population[i].genes = data.Rand.Perm(all)[:min(s.Dimensions, all)]
	}
	for generation := range s.Generations {
		if generation > 0 {
			parents := slices.Clone(population)
			for i := elite; i < len(population); i++ {
				population[i].genes = breed(parents, all, data.Rand)
			}
		}
		if err := parallel.For(len(population), data.Jobs, func(i int) error {
			population[i].cost = t.cost(population[i].genes)
			return nil
		}); err != nil {
			return err
		}
		slices.SortStableFunc(population, func(a, b individual) int { return cmp.Compare(a.cost, b.cost) })
		data.Progress(generation+1, s.Generations)
	}
	s.Chosen = kernel.NewMatrix(1, all)
	for _, gene := range population[0].genes {
		s.Chosen.Data[gene] = 1
	}
	return nil
}

// breed draws two parents, each the best of three, from a population that is sorted best first. The
// child has the genes that they share, a random part of their others, and at times one that is new.
func breed(population []individual, all int, rng *rand.Rand) []int {
	n, claims := len(population), make([]int, all)
	for range 2 {
		for _, gene := range population[min(rng.IntN(n), rng.IntN(n), rng.IntN(n))].genes {
			claims[gene]++
		}
	}
	genes, size := rng.Perm(all), len(population[0].genes)
	slices.SortStableFunc(genes, func(a, b int) int { return claims[b] - claims[a] })
	if size < all && rng.IntN(4) > 0 {
		genes[rng.IntN(size)] = genes[size+rng.IntN(all-size)]
	}
	return genes[:size]
}

// trial holds the labels' means and the samples to try them on, each with a row for every value.
type trial struct {
	means, samples kernel.Matrix
	classes        []int // of the samples
}

// newTrial splits each label's samples: by page where it has several, since parts of one page are too alike.
func newTrial(data *stage.Data) (trial, error) {
	const mostTried = 1500
	var rows []stage.Vector
	var pages []int
	byClass := make([][]int, len(data.Labels))
	err := data.Each(func(s stage.Sample) error {
		byClass[s.Class] = append(byClass[s.Class], len(rows))
		rows, pages = append(rows, s.Value.(stage.Vector)), append(pages, s.Page)
		return stage.CheckLength(len(rows[len(rows)-1]), len(rows[0]))
	})
	if err != nil {
		return trial{}, err
	}
	vectors := kernel.Stack(rows)
	vectors.Centre()
	var means [][]float32
	var tried, classes []int
	for _, members := range slices.DeleteFunc(byClass, func(m []int) bool { return len(m) == 0 }) {
		half := (len(members) + 1) / 2 // moved on to the end of its page
		if page := pages[members[half-1]]; page != pages[members[len(members)-1]] {
			for pages[members[half]] == page {
				half++
			}
		}
		tried, classes = append(tried, members[half:]...), append(classes, slices.Repeat([]int{len(means)}, len(members)-half)...)
		means = append(means, vectors.Select(members[:half]).MeanRow())
	}
	if len(tried) == 0 || len(means) < 2 {
		return trial{}, errors.New("it needs two labels, and two samples of one label")
	}
	t := trial{means: kernel.Stack(means).T()}
	drawn := data.Rand.Perm(len(tried))[:min(len(tried), mostTried)]
	for i, j := range drawn {
		drawn[i], t.classes = tried[j], append(t.classes, classes[j])
	}
	t.samples = vectors.Select(drawn).T()
	return t, nil
}

// cost is that of Ubul and others (2012): the error in percent, plus the mean doubt. The doubt is
// the share that the true label has of the squared distances to it and to its nearest rival.
func (t trial) cost(genes []int) float64 {
	means, samples := t.means.Select(genes), t.samples.Select(genes)
	meanLengths, sampleLengths := columnSquares(means), columnSquares(samples)
	nearness := kernel.TMatMul(samples, means)
	var sum float64
	for i, class := range t.classes {
		row := nearness.Row(i)
		kernel.AddScaled(row, meanLengths, -0.5)
		own := sampleLengths[i] - 2*row[class]
		row[class] = -math.MaxFloat32
		rival := sampleLengths[i] - 2*row[kernel.ArgMax(row)]
		if own >= rival {
			sum += 100
		}
		sum += float64(own / cmp.Or(own+rival, 1))
	}
	return sum / float64(len(t.classes))
}

func (s *genetic) Check() error {
	if !slices.Contains(s.Chosen.Data, 1) {
		return stage.ErrWeights
	}
	return nil
}

func (s *genetic) Apply(v stage.Vector) (stage.Vector, error) {
	if err := stage.CheckLength(len(v), len(s.Chosen.Data)); err != nil {
		return nil, err
	}
	var kept stage.Vector
	for i, chosen := range s.Chosen.Data {
		if chosen == 1 {
			kept = append(kept, v[i])
		}
	}
	return kept, nil
}
