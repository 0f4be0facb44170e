package line

import (
	"errors"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/stage"
)

// baselines finds lines with a net. For each cell of cellWidth×cellHeight pixels
// the net gives the logit that a baseline passes through it, and the logarithm
// of that line's height in units of unitHeight. In even rows and columns it also
// gives the logits that the writing there is upside down, and that it is sideways.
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
	ridgeChannel = iota
	heightChannel
	invertedChannel
	sidewaysChannel
	channels
)

const (
	cellWidth, cellHeight = 4, 2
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
	"conv 64 1 norm; shuffle 2; add fine relu; conv 16 3 norm relu; conv 16 1; shuffle 2"

// BaselinesStage defines the stage "baselines".
func BaselinesStage() stage.Definition {
	return stage.Define("baselines", "Finds text lines with a small convolutional net that marks their baselines.",
		&baselines{Area: 400_000, Layers: defaultLayers, Truth: "truth", Steps: 7000, Batch: 8, Rate: 0.007})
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
	if last := len(layers) - 1; layers[last].Channels != channels || sizes[last] != (nn.Size{H: side / cellHeight, W: side / cellWidth}) {
		return nil, errors.New("the net must give 4 channels, at half the height and a quarter of the width of its input")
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
	v, err := (&viewer{net: s.net, page: page.Gray, area: s.Area}).best()
	if err != nil {
		return nil, err
	}
	energy := sheet{Gray: v.sheet.Blur(0.8), gain: v.sheet.gain}
	return v.sheet.outline(v.sheet.cutAtRulings(v.tracks), energy, page.Frame), nil
}
