package hand

import (
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/netvlad"
	"github.com/ductus-project/ductus/core/stage"
)

// population is the last stage of a calibrated hand model. It passes the page's
// vector on, and holds what the training pages say about hands at large.
type population struct {
	Rank int `param:"rank" range:"1,512"`

	Mean    kernel.Matrix `weights:"mean,exact"`
	Axes    kernel.Matrix `weights:"axes"`          // along which pages differ most: script, period, pen, text
	Damping kernel.Matrix `weights:"damping,exact"` // the share of each axis that is taken out
	Places  kernel.Matrix `weights:"places"`        // each training page on the axes, at length 1
	// Calibration has the weights of likeness.features for each of the two likelihood ratios.
	Calibration kernel.Matrix `weights:"calibration,exact"`
}

// PopulationStage turns the scores of a hand model into likelihood ratios and verdicts.
func PopulationStage() stage.Definition {
	return stage.Define("population", "Keeps a background of hands and a calibration, which give a hand model its verdicts.", &population{Rank: 28})
}

func (p *population) Check() error {
	rank := p.Axes.Rows
	if p.Mean.Rows != 1 || p.Axes.Cols != p.Mean.Cols || len(p.Damping.Data) != rank || p.Places.Cols != rank ||
		p.Calibration.Rows != 2 || p.Calibration.Cols != featureCount {
		return stage.ErrWeights
	}
	return nil
}

func (p *population) Apply(halves stage.Many[stage.Vector]) (stage.Vector, error) {
	return halves[netvlad.Whole], stage.CheckLength(len(halves[netvlad.Whole]), p.Mean.Cols)
}

// trait is a sample, or the mean of several, as it differs from the population.
type trait struct {
	vector []float32
	// noise is how much of the vector's squared length comes from which words
	// happen to be on the page, in the units of the noise measure.
	noise float32
	// familiarity is the cosine with the nearest pages of the population.
	familiarity float32
}

// noiseShare turns the noise measure, which is of half pages, into the squared length of a whole page's noise.
const noiseShare = 0.6

// damp takes out of v, in place, most of what lies along the axes, and returns its place on them.
func (p *population) damp(v []float32) []float32 {
	place := kernel.MatMulT(kernel.RowMatrix(v), p.Axes).Data
	for i, along := range place {
		kernel.AddScaled(v, p.Axes.Row(i), -along*p.Damping.Data[i])
	}
	return place
}

// traitOf works without a population too, and then leaves the sample as it is.
func (p *population) traitOf(s Sample) trait {
	const neighbours = 5
	if p == nil {
		return trait{vector: s.Vector}
	}
	t := trait{vector: kernel.Difference(s.Vector, p.Mean.Data), noise: s.Measures[noiseMeasure]}
	signal := t.signal()
	cosines := kernel.MatMulT(kernel.RowMatrix(p.damp(t.vector)), p.Places).Data
	slices.Sort(cosines)
	nearest := cosines[max(0, len(cosines)-neighbours):]
	for _, c := range nearest {
		t.familiarity += c / signal / float32(len(nearest))
	}
	return t
}

// signal is the length that the vector would have without its noise.
func (t trait) signal() float32 {
	const least = 0.05
	energy := kernel.Dot(t.vector, t.vector)
	return sqrt(max(energy-noiseShare*t.noise, least*energy, math.SmallestNonzeroFloat32))
}

// pool returns the trait of a writer known from several pages.
func pool(traits []trait) trait {
	n, mean := float32(len(traits)), trait{vector: make([]float32, len(traits[0].vector))}
	for _, t := range traits {
		kernel.AddScaled(mean.vector, t.vector, 1/n)
		mean.noise += t.noise / (n * n)
		mean.familiarity += t.familiarity / n
	}
	return mean
}

// towards returns the direction whose dot product with the vector a is, but for
// a constant, the cosine of a's trait with b's.
func (p *population) towards(a, b []float32) []float32 {
	own, direction := p.traitOf(Sample{Vector: a}).vector, p.traitOf(Sample{Vector: b}).vector
	kernel.Normalise(direction)
	p.damp(direction)
	kernel.Scale(direction, 1/kernel.Normalise(own))
	return direction
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
