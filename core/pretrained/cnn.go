// Package pretrained describes images by the layers of nets that were trained on
// ImageNet, and converts such nets from PyTorch's layout. The architectures are
// the texts in its nets folder. It imports model, nn, stage and what is below them.
package pretrained

import (
	"embed"
	"fmt"
	"strings"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
)

//go:embed nets
var nets embed.FS

// fixedSize is how a net's text gives the input that its dense layers need.
const fixedSize = " height=224 width=224"

// architecture gives a net up to a layer, or all of it for no layer. Before any
// dense layer it takes images of any size.
func architecture(net, layer string) (nn.Architecture, error) {
	text, err := nets.ReadFile("nets/" + net + ".net")
	if err != nil {
		return nil, err
	}
	if layer == "" {
		return nn.Parse(string(text))
	}
	before, rest, found := strings.Cut(string(text), "\n"+layer+" = ")
	if !found {
		return nil, fmt.Errorf("%s has no layer %q", net, layer)
	}
	last, _, _ := strings.Cut(rest, "\n")
	if before += "\n" + last; !strings.Contains(before, "dense") {
		before = strings.Replace(before, fixedSize, "", 1)
	}
	return nn.Parse(before)
}

type cnn struct {
	Net   string `param:"net" oneof:"alexnet,vgg16,vgg19,resnet18,resnet50"`
	Layer string `param:"layer"` // the last, if empty
	// The layer's output is averaged over each cell of a grid, or with 0 kept whole.
	Across int    `param:"across" range:"0,64"`
	Down   int    `param:"down" range:"0,64"`
	Source string `param:"source"` // names the model that the weights came from

	Weights []kernel.Matrix `weights:"weights"`

	net *nn.Net
}

// CNNStage gives the output of one layer of an imported net.
func CNNStage() stage.Definition {
	return stage.Define("cnn", "Gives one layer's output of an imported net, averaged over a grid.", &cnn{Net: "resnet18", Across: 1, Down: 1})
}

func (s *cnn) Wants() string { return s.Net + " from ductus import" }

func (s *cnn) Borrow(lender any, source string) (bool, error) {
	wanted, err := architecture(s.Net, s.Layer)
	other, ok := lender.(*cnn)
	if err != nil || !ok || other.Net != s.Net || len(other.Weights) < wanted.WeightCount() {
		return false, err
	}
	s.Weights, s.Source = other.Weights[:wanted.WeightCount()], source
	return true, nil
}

func (s *cnn) Check() error {
	layers, err := architecture(s.Net, s.Layer)
	if err == nil {
		s.net, err = nn.New(layers, s.Weights)
	}
	return err
}

// input gives the grey image in three colours, scaled as ImageNet's are for training.
func input(g *raster.Gray) nn.Tensor {
	mean, deviation := [3]float32{0.485, 0.456, 0.406}, [3]float32{0.229, 0.224, 0.225}
	t := nn.NewTensor(g.H, g.W, 3)
	for i, level := range g.Pix {
		for c := range 3 {
			t.Data[3*i+c] = (float32(level)/raster.Paper - mean[c]) / deviation[c]
		}
	}
	return t
}

// mostPixels keeps the widest layer of any of the nets within 256 MB.
const mostPixels = 1 << 20

func (s *cnn) Apply(m stage.Image) (stage.Vector, error) {
	if s.net == nil {
		return nil, fmt.Errorf("cnn needs the weights of %s", s.Wants())
	}
	if len(m.Pix) > mostPixels {
		return nil, fmt.Errorf("cnn takes at most %d pixels: put frame or blocks before it", mostPixels)
	}
	out, err := s.net.Forward(input(m.Gray))
	if err != nil || s.Across == 0 || s.Down == 0 {
		return out.Data, err
	}
	// The cells are those of PyTorch's adaptive pooling, which overlap where they do not fit evenly.
	cells := kernel.NewMatrix(s.Across*s.Down, out.C)
	for i := range cells.Rows {
		column, row := i%s.Across, i/s.Across
		left, right := column*out.W/s.Across, ((column+1)*out.W+s.Across-1)/s.Across
		top, bottom := row*out.H/s.Down, ((row+1)*out.H+s.Down-1)/s.Down
		for y := top; y < bottom; y++ {
			for x := left; x < right; x++ {
				kernel.AddScaled(cells.Row(i), out.At(x, y), 1/float32((right-left)*(bottom-top)))
			}
		}
	}
	return cells.Data, nil
}
