package feature

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

const (
	surfCells   = 4 // on each side of a descriptor
	surfSamples = 5 // on each side of a cell
	surfLength  = surfCells * surfCells * 4
)

// haar gives the growth of darkness to the right and downwards, over a square that
// reaches half pixels each way from the corner nearest to a point.
func (t *integral) haar(x, y float32, half int) (right, down float32) {
	shift := float32(t.margin) + 0.5
	at, below := int(y+shift)*t.stride+int(x+shift), half*t.stride
	s := t.sums
	topLeft, topRight, endLeft, endRight := s[at-below-half], s[at-below+half], s[at+below-half], s[at+below+half]
	return float32(endRight + endLeft - topRight - topLeft - 2*(s[at+below]-s[at-below])),
		float32(endRight - endLeft + topRight - topLeft - 2*(s[at+half]-s[at-half]))
}

// direction is that of the longest sum of the wavelets around a blob that point within a sixth of a turn of each other.
func (t *integral) direction(blob Keypoint) float32 {
	const radius, bins, sector = 6, 72, 72 / 6
	const most = (2*radius + 1) * (2*radius + 1)
	var weights [2*radius + 1]float32
	var rights, ups, angles [most]float32
	bell(weights[:], radius, 2.5)
	half, n := max(1, round(2*float64(blob.Scale))), 0
	for j := -radius; j <= radius; j++ {
		for i := -radius; i <= radius; i++ {
			if i*i+j*j <= radius*radius {
				right, down := t.haar(blob.X+float32(i)*blob.Scale, blob.Y+float32(j)*blob.Scale, half)
				weight := weights[i+radius] * weights[j+radius]
				rights[n], ups[n] = weight*right, -weight*down
				n++
			}
		}
	}
	kernel.Angle(angles[:n], rights[:], ups[:])
	var binned [bins][2]float32
	for i, angle := range angles[:n] {
		bin := &binned[int(angle*bins+0.5)%bins]
		bin[0], bin[1] = bin[0]+rights[i], bin[1]+ups[i]
	}
	var bestRight, bestUp float32
	for first := range bins {
		var right, up float32
		for i := range sector {
			right, up = right+binned[(first+i)%bins][0], up+binned[(first+i)%bins][1]
		}
		if right*right+up*up > bestRight*bestRight+bestUp*bestUp {
			bestRight, bestUp = right, up
		}
	}
	return float32(math.Mod(math.Atan2(float64(bestUp), float64(bestRight))/(2*math.Pi)+1, 1))
}

// describe sums, in each cell around a blob, the wavelets along and across its direction and their sizes.
func (t *integral) describe(descriptor []float32, blob Keypoint) {
	const side, sigma = surfCells * surfSamples, 3.3
	// The samples lie half a step off the middle: on every other point of a bell twice as fine.
	var weights [2*side - 1]float32
	bell(weights[:], side-1, 2*sigma)
	s, c := math.Sincos(2 * math.Pi * float64(blob.Angle))
	sin, cos, half := float32(s), float32(c), max(1, round(float64(blob.Scale)))
	for j := range side {
		v := (float32(j) - (side-1)/2.0) * blob.Scale
		for i := range side {
			u := (float32(i) - (side-1)/2.0) * blob.Scale
			right, down := t.haar(blob.X+cos*u+sin*v, blob.Y-sin*u+cos*v, half)
			if right == 0 && down == 0 {
				continue
			}
			weight := weights[2*i] * weights[2*j]
			along, across := weight*(cos*right-sin*down), weight*(sin*right+cos*down)
			cell := (*[4]float32)(descriptor[4*(j/surfSamples*surfCells+i/surfSamples):])
			cell[0] += along
			cell[1] += across
			cell[2] += float32(math.Abs(float64(along)))
			cell[3] += float32(math.Abs(float64(across)))
		}
	}
	kernel.Normalise(descriptor)
}
