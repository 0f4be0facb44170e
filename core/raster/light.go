package raster

import "github.com/ductus-project/ductus/core/kernel"

// PaperLight returns the brightness of the paper under g, at one pixel for each
// square of side cell: the lightest of 7×7 such squares, then smoothed. Ink
// narrower than seven cells does not show in it.
func (g *Gray) PaperLight(cell int) *Gray {
	return g.Resize((g.W+cell-1)/cell, (g.H+cell-1)/cell).Lightest(3).Smooth(Box(3))
}

// Divide divides g by a smaller picture of its light, so that what is as bright
// as the light becomes white.
func (g *Gray) Divide(light *Gray) *Gray {
	const dimmest = 16 // stops noise in black areas from being blown up without limit
	light = light.Resize((g.W+3)/4, light.H)
	gains := NewPlane(light.W, light.H+1) // a spare row spares the last one a special case
	for i, v := range light.Pix {
		gains.Pix[i] = Paper / float32(max(v, dimmest))
	}
	out, row := NewGray(g.W, g.H), make([]float32, light.W)
	weights := make([]float32, 2)
	for y := range g.H {
		at := min(max((float32(y)+0.5)*float32(light.H)/float32(g.H)-0.5, 0), float32(light.H-1))
		above := int(at)
		weights[0], weights[1] = 1-(at-float32(above)), at-float32(above)
		kernel.WeightedSum(row, gains.Pix[above*gains.W:], gains.W, weights)
		kernel.Amplify(out.Row(y), g.Row(y), row)
	}
	return out
}
