package pretrained

import (
	_ "embed"
	"encoding/binary"
	"flag"
	"hash/crc32"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/prepare"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/core/stage/stagetest"
)

var large = flag.Bool("large", false, "also test VGG-16 and VGG-19, which take 2 GB")

// pytorch holds the first outputs of torchvision's nets for pattern, with each
// tensor of their state filled as by checkpoint.
//
//go:embed testdata/pytorch.json
var pytorch []byte

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func stages() []stage.Definition { return []stage.Definition{prepare.FrameStage(), CNNStage()} }

func pattern() *raster.Gray {
	g := raster.NewGray(224, 224)
	for i := range g.Pix {
		x, y := i%g.W, i/g.W
		g.Pix[i] = uint8(x*x + 3*y*x/7 + y*5)
	}
	return g
}

// checkpoint gives a net's tensors as PyTorch names them, filled with noise that depends on the name alone.
func checkpoint(net string) map[string]safetensors.TensorView {
	tensors := map[string]safetensors.TensorView{}
	add := func(name string, centre, reach float64, shape ...int) {
		count, dimensions := 1, []uint64{}
		for _, n := range shape {
			count, dimensions = count*n, append(dimensions, uint64(n))
		}
		data, seed := make([]byte, 4*count), crc32.ChecksumIEEE([]byte(name))
		for i := range count {
			h := (uint32(i) + seed) * 2654435761
			h = (h ^ h>>15) * 2246822519
			binary.LittleEndian.PutUint32(data[4*i:], math.Float32bits(float32(centre+reach*(float64(h>>8)/(1<<23)-1))))
		}
		tensors[name] = must(safetensors.NewTensorView(safetensors.F32, dimensions, data))
	}
	for _, l := range must(architecture(net, "")) {
		if !l.HasWeights() {
			continue
		}
		shape, name := []int{l.Channels, l.FanIn()}, l.Name
		if l.Kind == nn.Conv {
			shape = []int{l.Channels, l.In, l.Kernel.H, l.Kernel.W}
		}
		add(name+".weight", 0, math.Sqrt(6/float64(l.FanIn())), shape...)
		if l.Norm {
			name = strings.Replace(strings.Replace(name, "conv", "bn", 1), "sample.0", "sample.1", 1)
			add(name+".weight", 0.6, 0.2, l.Channels)
			add(name+".running_mean", 0, 0.1, l.Channels)
			add(name+".running_var", 1, 0.5, l.Channels)
		}
		add(name+".bias", 0, 0.1, l.Channels)
	}
	return tensors
}

func TestImportedNetsAgreeWithPyTorch(t *testing.T) {
	want, names := stagetest.Tables(pytorch), []string{"resnet18", "resnet50", "alexnet"}
	if *large {
		names = append(names, "vgg16", "vgg19")
	}
	for _, name := range names {
		m := must(Import(must(safetensors.Serialize(checkpoint(name), nil)), stages()))
		stagetest.Near(t, name, must(m.Run(pattern())).(stage.Vector)[:12], want[name].Data, 1e-3)
		if name != "resnet18" {
			continue
		}
		borrower := must(model.New("", must(model.ParseRecipe([]byte("cnn layer=layer2 across=2 down=3"))), stages()))
		if err := borrower.Chain.Borrow(nil); err == nil {
			t.Error("a recipe needs no lender")
		}
		if err := borrower.Chain.Borrow([]*model.Model{m}); err != nil {
			t.Fatal(err)
		}
		borrower.Chain = borrower.Chain.Unfitted()
		saved := must(model.Load(must(borrower.Save(model.Float32)), stages()))
		var got []float32
		for values := range slices.Chunk(must(saved.Run(pattern().Crop(image.Rect(0, 0, 50, 75)))).(stage.Vector), 64) {
			got = append(got, values[0])
		}
		stagetest.Near(t, "layer2 of a smaller image", got, want["resnet18 layer2"].Data, 1e-3)
	}
}

func TestImportNamesWhatIsWrong(t *testing.T) {
	whole := checkpoint("resnet18")
	for name, tensor := range map[string]string{"layer1.2.conv1.weight": "not named as", "conv1.weight": "conv1.weight has the shape"} {
		before, had := whole[name]
		whole[name] = whole["layer1.0.conv1.weight"]
		if _, err := Import(must(safetensors.Serialize(whole, nil)), stages()); err == nil || !strings.Contains(err.Error(), tensor) {
			t.Errorf("with another %s: %v", name, err)
		}
		if delete(whole, name); had {
			whole[name] = before
		}
	}
	if _, err := Import([]byte("PK\x03\x04 a pickle"), stages()); err == nil {
		t.Error("any file passes for weights")
	}
}

func TestHalfPrecisionIsRead(t *testing.T) {
	file := must(safetensors.Deserialize(must(safetensors.Serialize(map[string]safetensors.TensorView{
		"half":  must(safetensors.NewTensorView(safetensors.F16, []uint64{1}, []byte{0x00, 0xbe})),
		"brain": must(safetensors.NewTensorView(safetensors.BF16, []uint64{1}, []byte{0xc0, 0xbf})),
	}, nil))))
	stagetest.Near(t, "values", append(must(floats(file, "half", 1, 1)), must(floats(file, "brain", 1, 1))...), []float32{-1.5, -1.5}, 0)
}
