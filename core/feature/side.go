package feature

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/reduce"
	"github.com/ductus-project/ductus/core/stage"
)

// oneSide mirrors the images that face the other way, as a left ear does to a right one.
//
// It needs no labels. What mirroring changes in an image's gradients is much the same
// for all left ears and its negative for all right ones, so the main axis of those
// changes tells the sides apart, though not which is which.
type oneSide struct {
	Axis kernel.Matrix `weights:"axis,exact"`
}

// The gradients that oneSide looks at.
const sideAcross, sideDown, sideBins = 4, 6, 8

// OneSideStage makes all images face the same way.
func OneSideStage() stage.Definition {
	return stage.Define("one-side", "Mirrors the images that face the other way, learning the two ways without labels.", &oneSide{})
}

func asymmetry(g *raster.Gray) []float32 {
	const cell = 8
	small := g.Resize(sideAcross*cell, sideDown*cell)
	own, mirrored := HOG(small, sideAcross, sideDown, sideBins), HOG(small.Mirror(), sideAcross, sideDown, sideBins)
	kernel.SignedRoot(own)
	kernel.SignedRoot(mirrored)
	change := kernel.Difference(own, mirrored)
	kernel.Normalise(change)
	return change
}

func (s *oneSide) Fit(data *stage.Data) error {
	var rows [][]float32
	if err := data.Each(func(sample stage.Sample) error {
		rows = append(rows, asymmetry(sample.Value.(stage.Image).Gray))
		return nil
	}); err != nil {
		return err
	}
	changes := kernel.Stack(rows)
	_, axis, err := reduce.SingularAxes(changes, 1)
	if err != nil {
		return err
	}
	// Regressing on the sides found so far discounts what else varies, such as tilt.
	const rounds, ridge = 10, 1e-3
	inverse := kernel.RidgeInverse(kernel.TMatMul(changes, changes), ridge*float32(changes.Rows))
	for range rounds {
		sides := kernel.MatMulT(axis, changes)
		for i, side := range sides.Data {
			sides.Data[i] = float32(math.Copysign(1, float64(side)))
		}
		axis = kernel.MatMul(kernel.MatMul(sides, changes), inverse)
	}
	s.Axis = axis
	return nil
}

func (s *oneSide) Check() error {
	return stage.CheckLength(len(s.Axis.Data), sideAcross*sideDown*sideBins)
}

func (s *oneSide) Apply(m stage.Image) (stage.Image, error) {
	if kernel.Dot(asymmetry(m.Gray), s.Axis.Data) < 0 {
		return m.With(m.Mirror()), nil
	}
	return m, nil
}
