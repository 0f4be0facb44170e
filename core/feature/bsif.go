package feature

import (
	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/reduce"
	"github.com/ductus-project/ductus/core/stage"
)

type bsif struct {
	Size    int           `param:"size" range:"3,31"`
	Filters int           `param:"filters" range:"1,14"`
	Method  string        `param:"method" oneof:"ica,pca"`
	Augment bool          `param:"augment"` // also learn from turned and zoomed patches
	Bank    kernel.Matrix `weights:"bank,exact"`
}

// BSIFStage gives binarised statistical image features (Kannala and Rahtu, 2012): 2^filters
// codes, from filters whose responses to the training images are independent. With
// method=pca they are only uncorrelated, as in the last layer of PCANet.
func BSIFStage() stage.Definition {
	return stage.Define("bsif", "Codes each pixel by the signs of filters learnt by ICA or PCA.", &bsif{Size: 13, Filters: 11, Method: "ica"})
}

func (s *bsif) Fit(data *stage.Data) error {
	patches, err := samplePatches(data, s.Size, s.Augment)
	if err != nil {
		return err
	}
	whitening, err := whiten(patches, s.Filters, data)
	if err != nil {
		return err
	}
	filters := whitening.Weights.T()
	if s.Method == "ica" {
		rotation, err := reduce.FastICA(whitening.Apply(patches), data.Rand)
		if err != nil {
			return err
		}
		filters = kernel.MatMul(rotation, filters)
	}
	s.Bank = unitBank(filters)
	return nil
}

func (s *bsif) Check() error { return Bank(s.Bank).check(s.Filters, s.Size) }

func (s *bsif) Apply(m stage.Image) (Codes, error) { return Bank(s.Bank).Signs(m.Gray), nil }

type filterMaps bsif

// FilterMapsStage is the first layer of PCANet (Chan and others, 2015): an image of
// each learnt filter's response, with no response as middle grey.
func FilterMapsStage() stage.Definition {
	return stage.Define("filter-maps", "Gives an image of the response of each filter learnt by PCA or ICA.", &filterMaps{Size: 9, Filters: 8, Method: "pca"})
}

func (s *filterMaps) Fit(data *stage.Data) error { return (*bsif)(s).Fit(data) }

func (s *filterMaps) Check() error { return (*bsif)(s).Check() }

func (s *filterMaps) Apply(m stage.Image) (stage.Many[stage.Image], error) {
	planes := make([]*raster.Plane, s.Filters)
	for i := range planes {
		planes[i] = raster.NewPlane(m.W, m.H)
	}
	Bank(s.Bank).respond(m.Gray, func(y int, responses kernel.Matrix) {
		for i, plane := range planes {
			copy(plane.Row(y), responses.Row(i))
		}
	})
	maps := make(stage.Many[stage.Image], len(planes))
	for i, plane := range planes {
		// Each map uses all the levels, since the next layer looks only at signs.
		var largest float32 = 1e-3
		for _, v := range plane.Pix {
			largest = max(largest, v, -v)
		}
		for j, v := range plane.Pix {
			plane.Pix[j] = (128 + 127*v/largest) / raster.Paper
		}
		maps[i] = m.With(plane.Gray())
	}
	return maps, nil
}
