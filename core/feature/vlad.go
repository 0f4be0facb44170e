package feature

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/reduce"
	"github.com/ductus-project/ductus/core/stage"
)

// VLAD sums, for each centre, how the descriptors nearest to it differ from it
// (Jégou and others, 2010). The result has one row a centre, and is not normalised.
func VLAD(descriptors, centres kernel.Matrix) kernel.Matrix {
	sums, counts := kernel.NewMatrix(centres.Rows, centres.Cols), make([]float32, centres.Rows)
	for i, c := range reduce.Nearest(descriptors, centres) {
		kernel.AddScaled(sums.Row(c), descriptors.Row(i), 1)
		counts[c]++
	}
	for c, count := range counts {
		kernel.AddScaled(sums.Row(c), centres.Row(c), -count)
	}
	return sums
}

type vlad struct {
	Count   int           `param:"centres" range:"1,4096"`
	Centres kernel.Matrix `weights:"centres"`
}

// VLADStage pools descriptors by VLAD on k-means centres.
func VLADStage() stage.Definition {
	return stage.Define("vlad", "Sums each descriptor's difference from its nearest k-means centre.", &vlad{Count: 128})
}

func (s *vlad) Fit(data *stage.Data) error {
	const enough = 150_000
	sample, err := data.SampleRows(enough)
	if err == nil {
		s.Centres = reduce.KMeans(sample, s.Count, data.Rand)
	}
	return err
}

func (s *vlad) Check() error {
	if s.Centres.Rows != s.Count {
		return stage.ErrWeights
	}
	return nil
}

func (s *vlad) Apply(d stage.Descriptors) (stage.Vector, error) {
	if err := stage.CheckLength(d.Cols, s.Centres.Cols); err != nil {
		return nil, err
	}
	return VLAD(d.Matrix, s.Centres).Data, nil
}
