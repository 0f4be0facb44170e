package feature

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

const lpqFilters = 8

// LPQ gives the filters of local phase quantization (Ojansivu and Heikkilä, 2008): the
// real and imaginary parts of a window's Fourier transform at its four lowest
// frequencies. Their signs give 256 codes, which a symmetric blur hardly changes.
func LPQ(size int) Bank {
	filters := kernel.NewMatrix(lpqFilters, size*size)
	for f, frequency := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		for i := range filters.Cols {
			x, y := i%size-size/2, i/size-size/2
			sin, cos := math.Sincos(-2 * math.Pi * float64(frequency[0]*x+frequency[1]*y) / float64(size))
			filters.Row(2 * f)[i], filters.Row(2*f + 1)[i] = float32(cos), float32(sin)
		}
	}
	return Bank(unitBank(filters))
}

type lpq struct {
	Size        int           `param:"size" range:"3,31"`
	Decorrelate bool          `param:"decorrelate"`
	Bank        kernel.Matrix `weights:"bank,exact"`
}

// LPQStage codes each pixel by its local phase. The responses are decorrelated as
// measured on the training images, where the paper assumes a model of them.
func LPQStage() stage.Definition {
	return stage.Define("lpq", "Codes each pixel by the phase of four low frequencies around it.", &lpq{Size: 13, Decorrelate: true})
}

func (s *lpq) Fit(data *stage.Data) error {
	patches, err := samplePatches(data, s.Size, false)
	if s.Bank = kernel.Matrix(LPQ(s.Size)); err != nil || !s.Decorrelate {
		return err
	}
	whitening, err := whiten(kernel.MatMulT(patches, s.Bank), lpqFilters, data)
	if err == nil {
		s.Bank = unitBank(kernel.TMatMul(whitening.Weights, s.Bank))
	}
	return err
}

func (s *lpq) Check() error { return Bank(s.Bank).check(lpqFilters, s.Size) }

func (s *lpq) Apply(m stage.Image) (Codes, error) { return Bank(s.Bank).Signs(m.Gray), nil }
