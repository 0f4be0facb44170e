package hand

import (
	"errors"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
)

// Known is a page whose writer is known.
type Known struct {
	Writer string
	Sample
}

// Scoring pages against each other is cubic in their number. A gallery of more
// than wholeCohort pages is therefore first cut, for each search, to a shortlist.
const wholeCohort, shortlist = 600, 64

// Index searches known pages. It is safe for concurrent use.
type Index struct {
	recogniser *Recogniser
	known      []Known
	writers    int
	whole      *field    // all pages, or nil if they are too many
	mean       []float32 // of all pages' vectors
}

// field is the pages that compete in one search.
type field struct {
	*cohort
	pages   []int   // places among the known pages
	writers [][]int // places in pages
	spreads []float32
}

// NewIndex prepares known pages, which r must have described, for searching. It keeps their vectors.
func (r *Recogniser) NewIndex(known []Known) (*Index, error) {
	if len(known) == 0 {
		return nil, errors.New("there are no known pages")
	}
	x, writers, length := &Index{recogniser: r, known: known}, map[string]bool{}, len(known[0].Vector)
	if r.population != nil {
		length = r.population.Mean.Cols
	}
	for _, k := range known {
		if writers[k.Writer] = true; len(k.Vector) != length {
			return nil, errors.New("a known page's vector is not one of this model's")
		}
	}
	if x.writers = len(writers); len(known) <= wholeCohort {
		x.whole = x.newField(x.all())
		return x, nil
	}
	x.mean = make([]float32, length)
	for _, k := range known {
		kernel.AddScaled(x.mean, k.Vector, 1/float32(len(known)))
	}
	return x, nil
}

func (x *Index) all() []int {
	pages := make([]int, len(x.known))
	for i := range pages {
		pages[i] = i
	}
	return pages
}

func (x *Index) newField(pages []int) *field {
	f, place := &field{pages: pages}, map[string]int{}
	samples := make([]Sample, len(pages))
	for i, page := range pages {
		k := x.known[page]
		samples[i] = k.Sample
		if _, ok := place[k.Writer]; !ok {
			place[k.Writer], f.writers = len(f.writers), append(f.writers, nil)
		}
		f.writers[place[k.Writer]] = append(f.writers[place[k.Writer]], i)
	}
	cell := x.recogniser.cell
	if len(pages) < len(x.known) {
		cell = 0 // a shortlist is too short to repay it
	}
	_, vectors := x.recogniser.population.stackedTraits(samples)
	f.cohort = newCohort(vectors, cell)
	for _, writer := range f.writers {
		f.spreads = append(f.spreads, f.spread(writer))
	}
	return f
}

// fieldFor returns the pages that compete for a sample, among which are at least
// the given number of writers if the gallery has them.
func (x *Index) fieldFor(s Sample, writers int) *field {
	const perWriter = 4 // so that one writer's many pages leave room for rivals
	if x.whole != nil {
		return x.whole
	}
	direction := kernel.Difference(s.Vector, x.mean)
	if p := x.recogniser.population; p != nil {
		p.damp(kernel.RowMatrix(direction))
		p.damp(kernel.RowMatrix(direction)) // once more, on behalf of the known page
	}
	against := make([]float32, len(x.known))
	for i, k := range x.known {
		against[i] = -kernel.Dot(direction, k.Vector)
	}
	var pages []int
	taken := map[string]int{}
	for _, page := range ranking(against) {
		if len(pages) >= wholeCohort || len(pages) >= shortlist && len(taken) >= writers {
			break
		}
		if taken[x.known[page].Writer]++; taken[x.known[page].Writer] <= perWriter {
			pages = append(pages, page)
		}
	}
	return x.newField(pages)
}

// Scores returns how well a sample fits each known page, in their order. Pages
// that miss the shortlist of a large gallery all have the lowest score.
func (x *Index) Scores(s Sample) []float32 {
	f := x.fieldFor(s, 1)
	shares := f.shares(x.recogniser.population.traitOf(s).vector)
	for i := range shares {
		shares[i] /= f.spread([]int{i})
	}
	scores := slices.Repeat([]float32{slices.Min(shares) - 1}, len(x.known))
	for i, page := range f.pages {
		scores[page] = shares[i]
	}
	return scores
}

// Mutual returns, in row i, how well known page i fits each of the others. It uses
// no labels. Its time is cubic in the number of pages.
func (x *Index) Mutual() kernel.Matrix {
	if x.whole != nil {
		return x.whole.mutual()
	}
	return x.newField(x.all()).mutual()
}
