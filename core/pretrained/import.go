package pretrained

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/stage"
)

// Import makes a model of a safetensors file that holds one of the nets under
// torchvision's names. The model gives the net's last output, and lends its
// weights to the cnn stages of other recipes.
func Import(file []byte, stages []stage.Definition) (*model.Model, error) {
	tensors, err := safetensors.Deserialize(file)
	if err != nil {
		return nil, errors.New("not a safetensors file, or a damaged one")
	}
	name, layers, err := recognise(tensors)
	if err != nil {
		return nil, err
	}
	recipe, err := model.ParseRecipe([]byte("frame width=224 height=224\ncnn net=" + name))
	if err != nil {
		return nil, err
	}
	m, err := model.New(name, recipe, stages)
	if err != nil {
		return nil, err
	}
	s := m.Chain[1].Stage.(*cnn)
	for _, layer := range layers {
		if layer.HasWeights() {
			weights, bias, err := convert(tensors, layer)
			if err != nil {
				return nil, fmt.Errorf("it looks like %s, but %w", name, err)
			}
			s.Weights = append(s.Weights, weights, kernel.RowMatrix(bias))
		}
	}
	return m, s.Check()
}

// recognise finds the net that has just the file's convolutions. A deeper net of
// the same family has all of a shallower one's names, and must not pass for it.
func recognise(tensors safetensors.SafeTensors) (string, nn.Architecture, error) {
	convolutions := map[string]bool{}
	for _, t := range tensors.Tensors() {
		if len(t.TensorView.Shape()) == 4 && !strings.HasPrefix(t.Name, timmHead) {
			convolutions[strings.TrimSuffix(t.Name, ".weight")] = true
		}
	}
	names := strings.Split(model.Parameters(&cnn{})[0].Allowed, ",")
	for _, name := range names {
		layers, err := architecture(name, "")
		if err != nil {
			return "", nil, err
		}
		has, found := 0, 0
		for _, layer := range layers {
			if layer.Kind == nn.Conv {
				if has++; convolutions[layer.Name] {
					found++
				}
			}
		}
		if found == has && has == len(convolutions) {
			return name, layers, nil
		}
	}
	return "", nil, errors.New("its tensors are not named as torchvision names those of " + strings.Join(names, ", "))
}

// timmHead begins the names under which timm keeps VGG's first two dense layers.
const timmHead = "pre_logits."

// convert gives a layer's weights in nn's order, with its batch normalisation folded in.
func convert(tensors safetensors.SafeTensors, layer nn.Layer) (weights kernel.Matrix, bias []float32, err error) {
	name := layer.Name
	if _, ok := tensors.Tensor(timmHead + "fc1.weight"); ok {
		name = strings.NewReplacer("classifier.0", timmHead+"fc1", "classifier.3", timmHead+"fc2", "classifier.6", "head.fc").Replace(name)
	}
	read := func(name string, count int) []float32 {
		values, failure := floats(tensors, name, layer.Channels, count)
		err = errors.Join(err, failure)
		return values
	}
	stored := read(name+".weight", layer.FanIn())
	if err != nil {
		return weights, nil, err
	}
	// PyTorch puts the input channel before the place in the window, and nn after it.
	weights = kernel.Matrix{Rows: layer.Channels, Cols: layer.FanIn(), Data: stored}
	for i := range weights.Rows {
		copy(weights.Row(i), kernel.Matrix{Rows: layer.In, Cols: weights.Cols / layer.In, Data: weights.Row(i)}.T().Data)
	}
	if !layer.Norm {
		bias = read(name+".bias", 1)
		return weights, bias, err
	}
	const epsilon = 1e-5
	norm := strings.NewReplacer("conv", "bn", "downsample.0", "downsample.1").Replace(name)
	gain, mean, variance := read(norm+".weight", 1), read(norm+".running_mean", 1), read(norm+".running_var", 1)
	if bias = read(norm+".bias", 1); err != nil {
		return weights, nil, err
	}
	for i := range bias {
		scale := gain[i] / float32(math.Sqrt(float64(variance[i])+epsilon))
		kernel.Scale(weights.Row(i), scale)
		bias[i] -= scale * mean[i]
	}
	return weights, bias, nil
}

// floats reads a tensor that must have so many rows of so many values.
func floats(tensors safetensors.SafeTensors, name string, rows, cols int) ([]float32, error) {
	tensor, ok := tensors.Tensor(name)
	if !ok {
		return nil, fmt.Errorf("it has no tensor %s", name)
	}
	le, size := binary.LittleEndian, int(tensor.DType().Size())
	decode := map[safetensors.DType]func([]byte) float32{
		safetensors.F32:  func(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) },
		safetensors.F16:  func(b []byte) float32 { return float16.Frombits(le.Uint16(b)).Float32() },
		safetensors.BF16: func(b []byte) float32 { return math.Float32frombits(uint32(le.Uint16(b)) << 16) },
	}[tensor.DType()]
	if decode == nil {
		return nil, fmt.Errorf("%s is of type %v, and not F32, F16 or BF16", name, tensor.DType())
	}
	data := tensor.Data()
	if shape := tensor.Shape(); len(shape) == 0 || shape[0] != uint64(rows) || len(data) != rows*cols*size {
		return nil, fmt.Errorf("%s has the shape %v, and not %d rows of %d", name, shape, rows, cols)
	}
	values := make([]float32, rows*cols)
	for i := range values {
		values[i] = decode(data[i*size:])
	}
	return values, nil
}
