package hand

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// likeness is all that a verdict on two traits rests on.
type likeness struct {
	cosine float32
	// ceiling is the cosine that noise would leave if the hands were exactly alike.
	ceiling float32
	// distance is their squared distance, over their noise.
	distance float32
	noise    float32
}

func likenessOf(a, b trait) likeness {
	return newLikeness(kernel.Dot(a.vector, b.vector), a.extent(), b.extent())
}

// extent is what a trait brings to a likeness by itself.
type extent struct{ length, signal, noise float32 }

func (t trait) extent() extent {
	return extent{max(sqrt(kernel.Dot(t.vector, t.vector)), 1e-9), t.signal(), t.noise}
}

func newLikeness(dot float32, a, b extent) likeness {
	const tiny = 1e-6
	return likeness{
		cosine:   dot / (a.length * b.length),
		ceiling:  a.signal * b.signal / (a.length * b.length),
		distance: max(a.length*a.length+b.length*b.length-2*dot, tiny) / max(a.noise+b.noise, tiny),
		noise:    (a.noise + b.noise) / 2,
	}
}

const featureCount = 3

// features returns the inputs of two likelihood ratios. The first asks whether the
// pages depart from the population in the same way. But so do any two pages of a
// kind that the population lacks. That shared departure cancels in their
// difference, so the second asks whether they differ by no more than noise.
func (l likeness) features() [2][featureCount]float32 {
	return [2][featureCount]float32{{l.cosine, l.ceiling, 1}, {float32(math.Log(float64(l.distance))), l.noise, 1}}
}

// log10Ratio returns how much likelier the likeness is from one hand than from
// two, with no cap. Distance can withhold support for one hand, but never speaks
// for two, since a change of pen or paper also sets pages apart. slack is how far
// the cosine's ratio may run ahead of the distance's.
func (p *population) log10Ratio(l likeness, slack float32) float32 {
	features := l.features()
	byCosine, byDistance := kernel.Dot(p.Calibration.Row(0), features[0][:]), kernel.Dot(p.Calibration.Row(1), features[1][:])
	return min(byCosine, max(byDistance+slack, 0))
}

// The bounds of a verdict, as log₁₀ likelihood ratios.
const (
	decisive = 1 // ten to one
	// strongest is the cap. The calibration has about 500 pairs from one hand, too
	// few to bear out odds beyond a hundred to one.
	strongest    = 2
	verdictSlack = 0.5
)

// leastFamiliarity parts the kinds of writing that a population has from those
// that it lacks. Open sets have about 0.6 when in the population, and 0.35 when left out.
const leastFamiliarity = 0.43
