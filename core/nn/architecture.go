package nn

import (
	"errors"
	"fmt"
)

// Kind names what a layer does, as Parse spells it.
type Kind string

// The kinds of layer. Parse describes each.
const (
	Input    Kind = "input"
	Conv     Kind = "conv"
	Dense    Kind = "dense"
	MaxPool  Kind = "maxpool"
	AvgPool  Kind = "avgpool"
	Mean     Kind = "mean"
	Upsample Kind = "upsample"
	Shuffle  Kind = "shuffle"
	Add      Kind = "add"
	Concat   Kind = "concat"
	Fold     Kind = "fold"
	Dropout  Kind = "dropout"
)

// Size is an extent down and across.
type Size struct{ H, W int }

// Layer is one step of an architecture.
type Layer struct {
	Kind Kind
	Name string // empty unless the text names it
	From []int  // the earlier layers that it reads

	// In and Channels are the channels of its first input and of its output.
	In, Channels int
	// Fixed is its output's size, with 0 where that depends on the net's input.
	Fixed Size

	// Kernel is the window of a convolution or pooling, and the factor of an
	// upsampling or shuffle.
	Kernel, Stride, Dilation Size
	// Pad is the margin before the first row and column. With Same, the margin
	// after the last is whatever makes the output ceil(input/stride) long;
	// without, it equals Pad.
	Pad  Size
	Same bool

	Norm bool    // batch normalisation while training
	ReLU bool    // negative outputs become 0
	Rate float64 // the share of values that dropout drops
}

// Architecture is a net's layers in the order they run. The first is the input
// and the last gives the output.
type Architecture []Layer

// HasWeights reports whether the layer is a convolution or a dense layer.
func (l *Layer) HasWeights() bool { return l.Kind == Conv || l.Kind == Dense }

// FanIn is the number of weights behind one output value.
func (l *Layer) FanIn() int { return l.Kernel.H * l.Kernel.W * l.In }

// span is the extent of input that one window covers.
func (l *Layer) span() Size {
	return Size{(l.Kernel.H-1)*l.Dilation.H + 1, (l.Kernel.W-1)*l.Dilation.W + 1}
}

// outputSize maps the sizes of the layer's first and last input to that of its
// output. An unknown extent, 0, stays unknown; one that is too small gives -1.
func (l *Layer) outputSize(first, last Size) Size {
	switch l.Kind {
	case Conv, Dense, MaxPool, AvgPool:
		span := l.span()
		return Size{
			l.windows(first.H, span.H, l.Stride.H, l.Pad.H),
			l.windows(first.W, span.W, l.Stride.W, l.Pad.W),
		}
	case Upsample, Shuffle:
		return Size{first.H * l.Kernel.H, first.W * l.Kernel.W}
	case Add, Concat:
		return Size{min(first.H, last.H), min(first.W, last.W)}
	case Mean:
		return Size{1, 1}
	case Fold:
		return Size{1, first.W}
	default:
		return first
	}
}

func (l *Layer) windows(extent, span, stride, pad int) int {
	switch {
	case extent == 0:
		return 0
	case l.Same:
		return (extent + stride - 1) / stride
	case extent+2*pad < span:
		return -1
	default:
		return (extent+2*pad-span)/stride + 1
	}
}

// maxValues bounds one layer's output, so that a damaged model is refused
// before it exhausts memory.
const maxValues = 1 << 27

// Sizes returns the size of each layer's output for the given input, or an
// error if the net cannot take it.
func (a Architecture) Sizes(in Tensor) ([]Size, error) {
	first := a[0]
	switch {
	case in.H < 1 || in.W < 1 || len(in.Data) != in.H*in.W*in.C:
		return nil, errors.New("the net's input is empty or malformed")
	case in.C != first.Channels:
		return nil, fmt.Errorf("the net takes %d channels, not %d", first.Channels, in.C)
	case first.Fixed.H != 0 && in.H != first.Fixed.H:
		return nil, fmt.Errorf("the net takes a height of %d, not %d", first.Fixed.H, in.H)
	case first.Fixed.W != 0 && in.W != first.Fixed.W:
		return nil, fmt.Errorf("the net takes a width of %d, not %d", first.Fixed.W, in.W)
	}
	sizes := make([]Size, len(a))
	sizes[0] = Size{in.H, in.W}
	for i := 1; i < len(a); i++ {
		l := &a[i]
		from, span := sizes[l.From[0]], l.span()
		size := l.outputSize(from, sizes[l.From[len(l.From)-1]])
		if size.H < 1 || size.W < 1 {
			return nil, fmt.Errorf("an input of %d×%d is too small for the net", in.W, in.H)
		}
		padded := float64(from.H+2*span.H) * float64(from.W+2*span.W) * float64(l.In)
		if max(padded, float64(size.H)*float64(size.W)*float64(l.Channels)) > maxValues {
			return nil, fmt.Errorf("an input of %d×%d is too large for the net", in.W, in.H)
		}
		sizes[i] = size
	}
	return sizes, nil
}

// Until returns the architecture cut off after the layer of the given name.
// Its weights are the first WeightCount of the whole net's.
func (a Architecture) Until(name string) (Architecture, error) {
	for i, l := range a {
		if l.Name == name && name != "" {
			return a[: i+1 : i+1], nil
		}
	}
	return nil, fmt.Errorf("the net has no layer named %q", name)
}

// WeightCount is the number of matrices that New takes for the architecture.
func (a Architecture) WeightCount() int {
	count := 0
	for i := range a {
		if a[i].HasWeights() {
			count += 2
		}
	}
	return count
}
