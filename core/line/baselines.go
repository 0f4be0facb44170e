package line

import (
	"errors"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

// baselines finds lines with a net. For each cell of cellWidth×cellHeight pixels
// the net gives the logit that a baseline passes through it, and the logarithm
// of that line's height in units of unitHeight.
type baselines struct {
	Area   int     `param:"area" range:"10000,2000000"` // pixels that a page is first scaled to
	Layers string  `param:"layers"`
	Truth  string  `param:"truth"` // the set's column of files with true lines
	Steps  int     `param:"steps" range:"1,10000000"`
	Batch  int     `param:"batch" range:"1,256"`
	Rate   float64 `param:"rate" range:"0.000001,1"`

	Weights []kernel.Matrix `weights:"net"`

	net *nn.Net
}

const (
	cellWidth, cellHeight = 4, 2
	ridgeChannel          = 0
	heightChannel         = 1
	unitHeight            = 24

	// Outside these heights of line, the page is scaled to suit the net and looked at again.
	lowestLine, tallestLine = 12, 64
)

// defaultLayers is a U-Net that shrinks the page more across than down, as lines allow.
const defaultLayers = "input 1; conv 16 4x6 stride=2x4 norm relu; " +
	"conv 16 3 stride=2 norm relu; fine = conv 16 3 norm relu; " +
	"conv 32 3 stride=2 norm relu; middle = conv 32 3 norm relu; " +
	"conv 48 3 stride=2 norm relu; near = conv 48 3 norm relu; " +
	"conv 48 3 dilate=2 norm; far = add near relu; conv 48 3 dilate=4x2 norm; add far relu; " +
	"conv 128 1 norm; shuffle 2; add middle relu; conv 32 3 norm relu; " +
	"conv 64 1 norm; shuffle 2; add fine relu; conv 16 3 norm relu; conv 8 3; shuffle 2"

// BaselinesStage defines the stage "baselines".
func BaselinesStage() stage.Definition {
	return stage.Define("baselines", "Finds text lines with a small convolutional net that marks their baselines.",
		&baselines{Area: 400_000, Layers: defaultLayers, Truth: "truth", Steps: 12000, Batch: 8, Rate: 0.005})
}

func (s *baselines) architecture() (nn.Architecture, error) {
	layers, err := nn.Parse(s.Layers)
	if err != nil {
		return nil, err
	}
	const side = 256
	sizes, err := layers.Sizes(nn.NewTensor(side, side, 1))
	if err != nil {
		return nil, err
	}
	if last := len(layers) - 1; layers[last].Channels != 2 || sizes[last] != (nn.Size{H: side / cellHeight, W: side / cellWidth}) {
		return nil, errors.New("the net must give 2 channels, at half the height and a quarter of the width of its input")
	}
	return layers, nil
}

// Check implements stage.Checker.
func (s *baselines) Check() error {
	layers, err := s.architecture()
	if err == nil {
		s.net, err = nn.New(layers, s.Weights)
	}
	return err
}

// Apply returns the page's lines, in no order.
func (s *baselines) Apply(page stage.Image) (stage.Lines, error) {
	scale := firstScale(page.Gray, s.Area)
	view, err := s.look(page, scale)
	if err != nil {
		return nil, err
	}
	better := scale
	switch height := float64(usualHeight(view.tracks)); {
	case len(view.tracks) == 0:
		better = scale / 3 // the writing may be too large to be seen at all
	case height < lowestLine:
		better = affordable(page.Gray, scale*1.5*lowestLine/height)
	case height > tallestLine:
		better = scale * tallestLine / 2 / height
	}
	if better < scale || better > 1.2*scale {
		if view, err = s.look(page, better); err != nil {
			return nil, err
		}
	}
	return view.sheet.outline(view.tracks, view.darkness.Blur(0.8)), nil
}

// view is what the net sees of a page at one scale.
type view struct {
	sheet    sheet
	darkness *raster.Plane
	tracks   []track
}

func (s *baselines) look(page stage.Image, scale float64) (view, error) {
	v := view{sheet: newSheet(page, scale)}
	v.darkness = v.sheet.darkness()
	cells, err := s.net.Forward(nn.Tensor{H: v.sheet.H, W: v.sheet.W, C: 1, Data: v.darkness.Pix})
	if err == nil {
		v.tracks = credible(join(ridges(cells)))
	}
	return v, err
}
