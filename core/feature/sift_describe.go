package feature

import (
	"image"
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/raster"
)

const (
	siftCells      = 4 // on each side of a descriptor
	siftDirections = 8
	siftLength     = siftCells * siftCells * siftDirections

	cellWidth = 3                    // in σ of the blob
	rimCentre = (siftCells + 1) / 2. // how many cells from the blob a gradient still has a share
)

// gradients holds the slope of the brightness at each pixel of a square around one blob, but its
// outermost. Its memory serves for one blob after another.
type gradients struct {
	area              image.Rectangle // of the layer
	strengths, angles []float32       // angles as in Keypoint
	darkness          []float32
	across, up        []float32
	weights           []float32
}

// measure takes the gradients as far as a blob's descriptor reaches. One that may turn reaches further.
func (g *gradients) measure(layer *raster.Plane, blob Keypoint, upright bool) {
	reach := cellWidth * rimCentre * float64(blob.Scale)
	if !upright {
		reach *= math.Sqrt2
	}
	x, y := round(float64(blob.X)), round(float64(blob.Y))
	g.area = image.Rect(x, y, x+1, y+1).Inset(-int(reach) - 1).Intersect(image.Rect(0, 0, layer.W, layer.H))
	w, size := g.area.Dx(), g.area.Dx()*g.area.Dy()
	// All inner rows are taken as one, in whole vectors. Outside the inner pixels the values mean nothing.
	const vector = 16
	inner := (size - 2*w + vector - 1) / vector * vector
	g.darkness = resized(g.darkness, inner+2*w)
	for row := range g.area.Dy() {
		copy(g.darkness[row*w:][:w], layer.Row(g.area.Min.Y + row)[g.area.Min.X:])
	}
	g.across, g.up = resized(g.across, inner), resized(g.up, inner)
	kernel.WeightedSum(g.across, g.darkness[w-1:], 2, []float32{1, -1})
	kernel.WeightedSum(g.up, g.darkness, 2*w, []float32{-1, 1})
	g.strengths, g.angles = resized(g.strengths, w+inner), resized(g.angles, w+inner)
	kernel.Hypot(g.strengths[w:], g.across, g.up)
	kernel.Angle(g.angles[w:], g.across, g.up)
}

// locate returns the pixel of a blob within the area, and the area's size.
func (g *gradients) locate(blob Keypoint) (x, y, w, h int) {
	return round(float64(blob.X)) - g.area.Min.X, round(float64(blob.Y)) - g.area.Min.Y, g.area.Dx(), g.area.Dy()
}

// directions returns the angles of the strongest gradients around a blob.
func (g *gradients) directions(blob Keypoint) []float32 {
	const bins, nearBest = 36, 0.8
	x0, y0, w, h := g.locate(blob)
	radius := round(4.5 * float64(blob.Scale))
	g.weights = bell(g.weights, radius, 1.5*float64(blob.Scale))
	var raw [bins + 1]float32
	left, right := max(1, x0-radius), min(w-1, x0+radius+1)
	for y := max(1, y0-radius); y < min(h-1, y0+radius+1); y++ {
		strengths := g.strengths[y*w+left : y*w+right]
		angles, weights := g.angles[y*w+left:][:len(strengths)], g.weights[left-x0+radius:][:len(strengths)]
		rowWeight := g.weights[y-y0+radius]
		for i, strength := range strengths {
			raw[int32(angles[i]*bins+0.5)] += strength * weights[i] * rowWeight
		}
	}
	raw[0] += raw[bins]

	var smooth [bins]float32
	for i := range smooth {
		for k, weight := range [...]float32{1, 4, 6, 4, 1} {
			smooth[i] += weight * raw[(i+k+bins-2)%bins]
		}
	}
	var angles []float32
	least := nearBest * slices.Max(smooth[:])
	for i, peak := range smooth {
		if before, after := smooth[(i+bins-1)%bins], smooth[(i+1)%bins]; peak > before && peak > after && peak >= least {
			bin := float32(i) + (before-after)/(2*(before-2*peak+after))
			angles = append(angles, float32(math.Mod(float64(bin/bins+1), 1)))
		}
	}
	return angles
}

// appendDescriptor shares each gradient around a blob among the two nearest rows,
// columns and directions of the histograms.
func (g *gradients) appendDescriptor(rows []float32, blob Keypoint) []float32 {
	const (
		side     = siftCells + 2        // with a rim, for the shares that fall outside
		depth    = 2*siftDirections + 2 // angles less the blob's span two turns, and are folded at the end
		middle   = float32(rimCentre)
		reach    = middle - 0.001 // stays inside the rim in spite of rounding
		greatest = 0.2
	)
	cell := cellWidth * float64(blob.Scale)
	s, c := math.Sincos(2 * math.Pi * float64(blob.Angle))
	x0, y0, w, h := g.locate(blob)
	radius := int(cell * rimCentre * (math.Abs(s) + math.Abs(c)))
	sin, cos, turn := float32(s/cell), float32(c/cell), (1-blob.Angle)*siftDirections
	g.weights = bell(g.weights, radius, cell*siftCells/2)

	var sums [side * side * depth]float32
	for y := max(1, y0-radius); y < min(h-1, y0+radius+1); y++ {
		dy := float32(y - y0)
		first, last := max(1-x0, -radius), min(w-2-x0, radius)
		first, last = within(first, last, cos, -dy*sin, reach)
		first, last = within(first, last, sin, dy*cos, reach)
		if first > last {
			continue
		}
		strengths := g.strengths[y*w+x0+first : y*w+x0+last+1]
		angles, weights := g.angles[y*w+x0+first:][:len(strengths)], g.weights[first+radius:][:len(strengths)]
		rowWeight, column0, row0 := g.weights[y-y0+radius], middle-dy*sin+float32(first)*cos, middle+dy*cos+float32(first)*sin
		for i, strength := range strengths {
			if strength < faintestGradient {
				continue
			}
			column, row, direction := column0+float32(i)*cos, row0+float32(i)*sin, angles[i]*siftDirections+turn
			ci, ri, di := int32(column), int32(row), int32(direction)
			right, down, next := column-float32(ci), row-float32(ri), direction-float32(di)
			all := strength * weights[i] * rowWeight
			lower := all * down
			upperRight, lowerRight := (all-lower)*right, lower*right
			upperLeft, lowerLeft := all-lower-upperRight, lower-lowerRight
			bins := (*[(side+1)*depth + 2]float32)(sums[(ri*side+ci)*depth+di:])
			bins[0] += upperLeft - upperLeft*next
			bins[1] += upperLeft * next
			bins[depth] += upperRight - upperRight*next
			bins[depth+1] += upperRight * next
			bins[side*depth] += lowerLeft - lowerLeft*next
			bins[side*depth+1] += lowerLeft * next
			bins[(side+1)*depth] += lowerRight - lowerRight*next
			bins[(side+1)*depth+1] += lowerRight * next
		}
	}

	var descriptor [siftLength]float32
	for i := range siftCells * siftCells {
		for d, sum := range sums[((i/siftCells+1)*side+i%siftCells+1)*depth:][:depth] {
			descriptor[i*siftDirections+d%siftDirections] += sum
		}
	}
	// No single strong edge may outweigh the rest.
	kernel.Normalise(descriptor[:])
	for i, v := range descriptor {
		if v > greatest {
			descriptor[i] = greatest
		}
	}
	kernel.Normalise(descriptor[:])
	return append(rows, descriptor[:]...)
}

// faintestGradient is a twentieth of a grey level: most of a page is below it.
const faintestGradient = 0.05 / 255

// within narrows the whole numbers from first to last to the x with |slope·x + offset| < reach.
func within(first, last int, slope, offset, reach float32) (int, int) {
	if slope < 0 {
		slope, offset = -slope, -offset
	}
	if slope < 1e-7 {
		if offset <= -reach || offset >= reach {
			return 1, 0
		}
		return first, last
	}
	return max(first, int(math.Ceil(float64((-reach-offset)/slope)))), min(last, int(math.Floor(float64((reach-offset)/slope))))
}
