package feature

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/reduce"
	"github.com/ductus-project/ductus/core/stage"
)

// samplePatches draws squares that are not flat from the training images, each less its mean.
func samplePatches(data *stage.Data, size int, augment bool) (kernel.Matrix, error) {
	if size%2 == 0 {
		return kernel.Matrix{}, errors.New("the size of a filter must be odd")
	}
	const enough, mostItems = 50_000, 1000
	items := data.Rand.Perm(data.Items)[:min(data.Items, mostItems)]
	patches, patch := kernel.Matrix{Cols: size * size}, make([]float32, size*size)
	for done, item := range items {
		samples, err := data.Item(item)
		if err != nil {
			return patches, err
		}
		for try := 0; try < enough/len(items) && len(samples) > 0; try++ {
			g := samples[data.Rand.IntN(len(samples))].Value.(stage.Image)
			if g.W < size || g.H < size {
				continue
			}
			centre, step := complex(float64(size/2+data.Rand.IntN(g.W-size+1)), float64(size/2+data.Rand.IntN(g.H-size+1))), 1+0i
			if augment {
				step = alteredStep(data.Rand)
			}
			for i := range patch {
				p := centre + step*complex(float64(i%size-size/2), float64(i/size-size/2))
				level := g.Sample(min(max(real(p), 0), float64(g.W-1)), min(max(imag(p), 0), float64(g.H-1)))
				patch[i] = float32(raster.Paper-level) / raster.Paper
			}
			// Centre gives a spread of just 1 for values that are all equal.
			if _, spread := (kernel.Matrix{Rows: len(patch), Cols: 1, Data: patch}).Centre(); spread != 1 {
				patches.Rows, patches.Data = patches.Rows+1, append(patches.Data, patch...)
			}
		}
		data.Progress(done+1, len(items))
	}
	if patches.Rows < patches.Cols {
		return patches, errors.New("the training images are too small or too plain to learn filters from")
	}
	return patches, nil
}

// alteredStep gives the step in an image, as x + iy, of one pixel in a copy of it. Korichi
// adds a turned, a zoomed and a shifted copy, and to a patch a shift makes no difference.
func alteredStep(rng *rand.Rand) complex128 {
	const mostTurn, leastZoom, mostZoom = 17 * math.Pi / 180, 0.7, 1.8
	switch rng.IntN(4) {
	case 0:
		return cmplx.Rect(1, mostTurn*rng.Float64())
	case 1:
		return complex(1/(leastZoom+(mostZoom-leastZoom)*rng.Float64()), 0)
	}
	return 1
}

// whiten gives the map of rows to exactly count uncorrelated values of unit spread.
func whiten(rows kernel.Matrix, count int, data *stage.Data) (reduce.Projection, error) {
	components, err := reduce.PCA(rows, count, data.Rand)
	if err != nil {
		return reduce.Projection{}, err
	}
	if components.Axes.Rows < count {
		return reduce.Projection{}, fmt.Errorf("the training images support only %d filters of this size", components.Axes.Rows)
	}
	return components.Projection(1), nil
}
