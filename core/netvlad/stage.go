package netvlad

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

type pooling struct {
	Dimensions  int     `param:"dimensions" range:"2,512"`
	Centres     int     `param:"centres" range:"1,1024"`
	Hidden      int     `param:"hidden" range:"0,1024"`
	Steps       int     `param:"steps" range:"0,1000000"`
	Rate        float64 `param:"rate" range:"0,1"`
	Temperature float64 `param:"temperature" range:"0.001,10"`
	Sharpness   float64 `param:"sharpness" range:"0.1,100"`
	Labels      int     `param:"labels" range:"2,1024"`
	Points      int     `param:"points" range:"8,10000"`
	Same        float64 `param:"same" range:"0,1"`
	Whiten      float64 `param:"whiten" range:"0,1"`
	Ridge       float64 `param:"ridge" range:"0,100"`

	Mean    kernel.Matrix   `weights:"mean,exact"`
	Weights []kernel.Matrix `weights:"net"`
	net     net
}

// Stage pools descriptors into a unit vector of centres × dimensions values.
func Stage() stage.Definition {
	return stage.Define("netvlad", "Pools descriptors by VLAD, with a projection and centres that are trained to tell the labels apart.",
		&pooling{Dimensions: 64, Centres: 64, Steps: 400, Rate: 0.001, Temperature: 0.07, Sharpness: 15, Labels: 48, Points: 400, Whiten: 0.7})
}

func (s *pooling) Check() error {
	matrices := s.net.matrices()
	if len(s.Weights) != len(matrices) || s.Mean.Rows != 1 {
		return stage.ErrWeights
	}
	in, out, hidden, centres := s.Mean.Cols, s.Weights[0].Cols, s.Hidden, s.Centres
	for i, shape := range [][2]int{{in, out}, {1, out}, {in, hidden}, {1, hidden}, {hidden, out}, {out, centres}, {1, centres}, {centres, out}} {
		if m := s.Weights[i]; len(m.Data) != shape[0]*shape[1] || len(m.Data) > 0 && m.Rows != shape[0] || out == 0 {
			return stage.ErrWeights
		}
		*matrices[i] = s.Weights[i]
	}
	return nil
}

func (s *pooling) Apply(d stage.Descriptors) (stage.Vector, error) {
	if err := stage.CheckLength(d.Cols, s.Mean.Cols); err != nil {
		return nil, err
	}
	sums := s.net.newPooled()
	s.each(d.Matrix, sums.add)
	vector, _ := compress(s.net.residuals(sums))
	kernel.Normalise(vector)
	return vector, nil
}

// each runs the net on the descriptors in batches that stay in cache.
func (s *pooling) each(descriptors kernel.Matrix, visit func(*pass)) {
	const batch = 128
	var p pass
	buffer := kernel.NewMatrix(batch, descriptors.Cols)
	for lo := 0; lo < descriptors.Rows; lo += batch {
		x := buffer.Slice(0, min(batch, descriptors.Rows-lo))
		copy(x.Data, descriptors.Data[lo*x.Cols:])
		// Folding the mean into a bias would magnify the rounding of int8 weights.
		for i := range x.Rows {
			kernel.AddScaled(x.Row(i), s.Mean.Data, -1)
		}
		s.net.forward(&p, x)
		visit(&p)
	}
}
