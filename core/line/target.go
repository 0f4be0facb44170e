package line

import (
	"math"

	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/stage"
)

const targetColumns, targetRows = cropWidth / cellWidth, cropHeight / cellHeight

// target is what the net should say of a crop.
type target struct {
	cells    []targetCell
	inverted bool
}

type targetCell struct {
	ridge, logHeight  float32
	weight            float32 // added to 1
	written, sideways bool    // it lies in a line that runs across, or down
}

func (l *lesson) target(p placement) target {
	t := target{cells: make([]targetCell, targetColumns*targetRows), inverted: p.yy < -0.7*float32(p.scale)}
	for _, line := range l.lines {
		c := make(curve, len(line.baseline))
		for i, q := range line.baseline {
			c[i] = p.toCrop(q)
		}
		if slope := abs(c.sorted().slope()); slope < 0.8 {
			t.markLine(c, line.height*float32(p.scale))
		} else if slope > 1.5 {
			t.markSideways(c, line.height*float32(p.scale))
		}
	}
	return t
}

func (t target) markLine(c curve, height float32) {
	sigma, logHeight := min(max(0.1*height, 1.4), 6), float32(math.Log(float64(height/unitHeight)))
	reach := max(3*sigma, height/2)
	for column := max(0, int((c.left()-height)/cellWidth)); column < min(targetColumns, int((c.right()+height)/cellWidth)); column++ {
		x := (float32(column) + 0.5) * cellWidth
		y, within := c.at(x), c.left() <= x && x <= c.right()
		for row := max(0, int((y-reach)/cellHeight)); row < min(targetRows, int((y+reach)/cellHeight)+1); row++ {
			cell, d := &t.cells[row*targetColumns+column], ((float32(row)+0.5)*cellHeight-y)/sigma
			if cell.written = cell.written || within; abs(d) > 3 {
				continue
			}
			if ridge := float32(math.Exp(float64(-d * d / 2))); !within {
				cell.weight = max(cell.weight, 2*ridge) // just past its end a line must stop, or columns merge
			} else if ridge > cell.ridge {
				cell.ridge, cell.logHeight = ridge, logHeight
			}
		}
	}
}

func (t target) markSideways(c curve, height float32) {
	for i, p := range c {
		c[i] = stage.Point{X: p.Y, Y: p.X}
	}
	c = c.sorted()
	for row := max(0, int(c.left()/cellHeight)); row < min(targetRows, int(c.right()/cellHeight)); row++ {
		x := c.at(float32(row * cellHeight))
		for column := max(0, int((x-height/2)/cellWidth)); column < min(targetColumns, int((x+height/2)/cellWidth)+1); column++ {
			t.cells[row*targetColumns+column].sideways = true
		}
	}
}

// loss is the cross-entropy of the three logits, plus the squared error of the
// heights on the ridges. A crop that is upside down teaches only that it is.
func (t target) loss(output, gradient nn.Tensor) (loss float64) {
	const heightWeight, turnWeight = 0.5, 0.3
	share := 10 / float32(len(t.cells))
	for i, cell := range t.cells {
		values, slopes := output.Data[channels*i:][:channels], gradient.Data[channels*i:][:channels]
		teach := func(channel int, want, weight float32) {
			if want == 0 && values[channel] < -8 {
				return // most cells are plainly empty, and their loss is next to nothing
			}
			chance := sigmoid(values[channel])
			slopes[channel] = share * weight * (chance - want)
			loss -= float64(share*weight) * (math.Log(float64(1-chance)) + float64(want*values[channel]))
		}
		if i%2 == 0 && i/targetColumns%2 == 0 {
			// The rare answers weigh more.
			if cell.sideways {
				teach(sidewaysChannel, 1, 3*turnWeight)
			} else {
				teach(sidewaysChannel, 0, turnWeight)
			}
			if cell.written && t.inverted {
				teach(invertedChannel, 1, 4*turnWeight)
			} else if cell.written {
				teach(invertedChannel, 0, turnWeight)
			}
		}
		if !t.inverted {
			teach(ridgeChannel, cell.ridge, 1+cell.weight)
			miss := values[heightChannel] - cell.logHeight
			slopes[heightChannel] = share * heightWeight * cell.ridge * miss
			loss += float64(slopes[heightChannel]*miss) / 2
		}
	}
	return loss
}
