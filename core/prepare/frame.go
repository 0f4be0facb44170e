package prepare

import (
	"image"
	"math"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

type frame struct {
	Width  int    `param:"width" range:"8,2048"`
	Height int    `param:"height" range:"8,2048"`
	Around string `param:"around" oneof:"image,ink,spread"`
	// Across and Down are in standard deviations. Dots lie further out than a word's ends.
	Across float64 `param:"across" range:"1,5"`
	Down   float64 `param:"down" range:"1,5"`
}

// FrameStage stretches a part of the image to a fixed size: all of it, the box of its
// ink, or so many standard deviations each way from the ink's centre, which one stray
// dot or long tail hardly moves.
func FrameStage() stage.Definition {
	return stage.Define("frame", "Stretches the image, the box of its ink, or the spread of its ink to a fixed size.",
		&frame{Width: 192, Height: 96, Around: "image", Across: 2.2, Down: 3})
}

func (s *frame) Apply(m stage.Image) (stage.Image, error) {
	if s.Around != "image" {
		box := m.InkBounds()
		if box.Empty() {
			return stage.Image{}, stage.ErrNoWriting
		}
		if s.Around == "spread" {
			box = spreadOf(m.Runs(), s.Across, s.Down)
		}
		m = m.Cropped(box)
	}
	// A frame holds one scale, so places on the page are true only along the width.
	return m.Moved(m.Resize(s.Width, s.Height), stage.Point{}, stage.Point{X: float32(m.W) / float32(s.Width)}), nil
}

// spreadOf gives the box that reaches some standard deviations from the centre of the runs.
func spreadOf(runs []raster.Run, across, down float64) image.Rectangle {
	var count, sumX, sumY, squaresX, squaresY float64
	for _, run := range runs {
		n, x, y := float64(run.Right-run.Left), float64(run.Left+run.Right)/2, float64(run.Y)+0.5
		count, sumX, sumY = count+n, sumX+n*x, sumY+n*y
		squaresX, squaresY = squaresX+n*(x*x+n*n/12), squaresY+n*(y*y+1.0/12)
	}
	span := func(sum, squares, deviations float64) (int, int) {
		mean := sum / count
		reach := deviations * math.Sqrt(max(squares/count-mean*mean, 0.25))
		return int(math.Round(mean - reach)), int(math.Round(mean + reach))
	}
	left, right := span(sumX, squaresX, across)
	top, bottom := span(sumY, squaresY, down)
	return image.Rect(left, top, right, bottom)
}

type blur struct {
	Sigma float64 `param:"sigma" range:"0,32"`
}

// BlurStage applies a Gaussian filter.
func BlurStage() stage.Definition {
	return stage.Define("blur", "Applies a Gaussian filter.", &blur{Sigma: 1})
}

func (s *blur) Apply(m stage.Image) (stage.Image, error) { return m.With(m.Blur(s.Sigma)), nil }
