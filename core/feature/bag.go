package feature

import (
	"math/rand/v2"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/parallel"
	"github.com/ductus-project/ductus/core/reduce"
	"github.com/ductus-project/ductus/core/stage"
)

// bagOfWords counts how many descriptors are nearest to each word of a codebook. Several
// codebooks are each learnt from their own random part of the descriptors (Khalifa and
// others, 2015), and their counts stand end to end. The whole adds up to 1.
type bagOfWords struct {
	Words   int    `param:"words" range:"2,8192"`
	Books   int    `param:"books" range:"1,32"`
	Method  string `param:"method" oneof:"k-means,kohonen"`
	Samples int    `param:"samples" range:"100,2000000"` // descriptors to learn from, for all books together

	Codebooks []kernel.Matrix `weights:"codebooks"`
}

// BagOfWordsStage pools descriptors into a histogram of visual words.
func BagOfWordsStage() stage.Definition {
	return stage.Define("bag-of-words", "Counts the descriptors nearest to each word of one or several codebooks.",
		&bagOfWords{Words: 1000, Books: 1, Method: "k-means", Samples: 60_000})
}

func (s *bagOfWords) Fit(data *stage.Data) error {
	rows, err := data.SampleRows(s.Samples)
	if err != nil {
		return err
	}
	learn := reduce.KMeans
	if s.Method == "kohonen" {
		learn = reduce.Kohonen
	}
	order, seed := data.Rand.Perm(rows.Rows), data.Rand.Uint64()
	s.Codebooks = make([]kernel.Matrix, min(s.Books, rows.Rows))
	return parallel.For(len(s.Codebooks), data.Jobs, func(book int) error {
		part := order[book*rows.Rows/len(s.Codebooks) : (book+1)*rows.Rows/len(s.Codebooks)]
		s.Codebooks[book] = learn(rows.Select(part), min(s.Words, len(part)), rand.New(rand.NewPCG(seed, uint64(book))))
		return nil
	})
}

func (s *bagOfWords) Check() error {
	unfit := func(book kernel.Matrix) bool { return book.Rows == 0 || book.Cols != s.Codebooks[0].Cols }
	if len(s.Codebooks) == 0 || slices.ContainsFunc(s.Codebooks, unfit) {
		return stage.ErrWeights
	}
	return nil
}

func (s *bagOfWords) Apply(set stage.Descriptors) (stage.Vector, error) {
	if err := stage.CheckLength(set.Cols, s.Codebooks[0].Cols); err != nil {
		return nil, err
	}
	var histogram stage.Vector
	for _, book := range s.Codebooks {
		counts := make([]float32, book.Rows)
		for _, word := range reduce.Nearest(set.Matrix, book) {
			counts[word]++
		}
		histogram = append(histogram, counts...)
	}
	return shares(histogram)
}
