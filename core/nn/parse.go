package nn

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Limits on what Parse accepts: well above any real net, and low enough that no
// product of them overflows.
const (
	maxLayers   = 1024
	maxChannels = 1 << 16
	maxExtent   = 1 << 12
)

// Parse reads an architecture: one layer a line, or layers parted by ";". "#"
// starts a comment. A SIZE is HxW, or one number for both.
//
//	input CHANNELS [height=N] [width=N]
//	conv CHANNELS SIZE [stride=SIZE] [dilate=SIZE] [pad=SIZE] [norm]
//	dense CHANNELS [norm]     all of a fixed-size input to one pixel
//	maxpool SIZE, avgpool SIZE [stride=SIZE] [pad=SIZE]
//	mean                      the average of all pixels
//	upsample SIZE             each pixel repeated
//	shuffle SIZE              each pixel's channels dealt out to a block of pixels
//	add NAME, concat NAME     joined with an earlier layer, cropped to the smaller
//	fold                      a fixed height moved into the channels, top row first
//	dropout RATE
//
// "NAME =" before a layer names it. Every layer reads the one before it, or
// that given by from=NAME, and may end in "relu". Without pad= the output is
// ceil(input/stride) long; with it, sizes are PyTorch's. A pooling's stride is
// its size unless given, and it ignores its margin.
func Parse(text string) (Architecture, error) {
	var a Architecture
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		for statement := range strings.SplitSeq(line, ";") {
			words := strings.Fields(statement)
			if len(words) == 0 {
				continue
			}
			if len(a) == maxLayers {
				return nil, fmt.Errorf("a net has at most %d layers", maxLayers)
			}
			layer, err := a.parseLayer(words)
			if err != nil {
				return nil, fmt.Errorf("layer %d, %q: %w", len(a)+1, strings.Join(words, " "), err)
			}
			a = append(a, layer)
		}
	}
	if len(a) < 2 {
		return nil, errors.New("a net needs an input and at least one layer")
	}
	return a, nil
}

// syntax gives each kind's arguments in order, and then its options.
var syntax = map[Kind]struct{ arguments, options string }{
	Input:    {"channels", "height width"},
	Conv:     {"channels size", "stride dilate pad norm from relu"},
	Dense:    {"channels", "norm from relu"},
	MaxPool:  {"size", "stride pad from relu"},
	AvgPool:  {"size", "stride pad from relu"},
	Mean:     {"", "from relu"},
	Upsample: {"size", "from relu"},
	Shuffle:  {"size", "from relu"},
	Add:      {"name", "from relu"},
	Concat:   {"name", "from relu"},
	Fold:     {"", "from relu"},
	Dropout:  {"rate", "from relu"},
}

func (a Architecture) parseLayer(words []string) (Layer, error) {
	l := Layer{Kernel: Size{1, 1}, Dilation: Size{1, 1}, Same: true}
	if len(words) > 2 && words[1] == "=" {
		l.Name, words = words[0], words[2:]
		if _, err := a.Until(l.Name); err == nil {
			return l, errors.New("the name is taken")
		}
	}
	l.Kind, words = Kind(words[0]), words[1:]
	form, known := syntax[l.Kind]
	if !known {
		return l, errors.New("no such kind of layer")
	}
	if (l.Kind == Input) != (len(a) == 0) {
		return l, errors.New("the first layer, and no other, must be the input")
	}
	if l.Kind != Input {
		l.From = []int{len(a) - 1}
	}
	arguments := strings.Fields(form.arguments)
	if len(words) < len(arguments) {
		return l, fmt.Errorf("%s needs its %s", l.Kind, strings.Join(arguments, " and "))
	}
	for i, word := range words {
		key, value, _ := strings.Cut(word, "=")
		if i < len(arguments) {
			key, value = arguments[i], word
		} else if !slices.Contains(strings.Fields(form.options), key) {
			return l, fmt.Errorf("%s has no option %q", l.Kind, key)
		}
		if err := a.set(&l, key, value); err != nil {
			return l, fmt.Errorf("%s: %w", key, err)
		}
	}
	if l.Kind == Input {
		return l, nil
	}
	return l, a.connect(&l)
}

func (a Architecture) set(l *Layer, key, value string) (err error) {
	switch key {
	case "channels":
		l.Channels, err = parseNumber(value, 1, maxChannels)
	case "height":
		l.Fixed.H, err = parseNumber(value, 1, maxExtent)
	case "width":
		l.Fixed.W, err = parseNumber(value, 1, maxExtent)
	case "size":
		l.Kernel, err = parseSize(value, 1)
	case "stride":
		l.Stride, err = parseSize(value, 1)
	case "dilate":
		l.Dilation, err = parseSize(value, 1)
	case "pad":
		l.Same = false
		l.Pad, err = parseSize(value, 0)
	case "rate":
		if l.Rate, err = strconv.ParseFloat(value, 64); err != nil || !(l.Rate >= 0 && l.Rate < 1) {
			return fmt.Errorf("%q is not a share from 0 to below 1", value)
		}
	case "name", "from":
		source, err := a.Until(value)
		if err != nil {
			return err
		}
		if key == "from" {
			l.From[0] = len(source) - 1
		} else {
			l.From = append(l.From, len(source)-1)
		}
	case "norm", "relu":
		if value != "" {
			return errors.New("it takes no value")
		}
		l.Norm, l.ReLU = l.Norm || key == "norm", l.ReLU || key == "relu"
	}
	return err
}

func parseNumber(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%q is not a whole number from %d to %d", text, least, most)
	}
	return n, nil
}

func parseSize(text string, least int) (Size, error) {
	down, across, both := strings.Cut(text, "x")
	if !both {
		across = down
	}
	h, err := parseNumber(down, least, maxExtent)
	if err != nil {
		return Size{}, err
	}
	w, err := parseNumber(across, least, maxExtent)
	return Size{h, w}, err
}

// connect fills in what follows from the layer's inputs, and checks that they fit.
func (a Architecture) connect(l *Layer) error {
	first, last := a[l.From[0]], a[l.From[len(l.From)-1]]
	l.In = first.Channels
	if !l.HasWeights() {
		l.Channels = l.In
	}
	stride := Size{1, 1}
	switch l.Kind {
	case Dense:
		if first.Fixed.H == 0 || first.Fixed.W == 0 {
			return errors.New("dense needs a fixed size: give the input a height and a width, or take the mean first")
		}
		l.Kernel, l.Same = first.Fixed, false
	case MaxPool, AvgPool:
		stride = l.Kernel
		if l.Pad.H >= l.Kernel.H || l.Pad.W >= l.Kernel.W {
			return errors.New("the margin must be smaller than the window")
		}
	case Shuffle:
		block := l.Kernel.H * l.Kernel.W
		if l.In%block != 0 {
			return fmt.Errorf("%d channels cannot be dealt out to %d pixels", l.In, block)
		}
		l.Channels = l.In / block
	case Add:
		if last.Channels != l.In {
			return fmt.Errorf("%d channels cannot be added to %d", last.Channels, l.In)
		}
	case Concat:
		l.Channels += last.Channels
	case Fold:
		if first.Fixed.H == 0 {
			return errors.New("fold needs a fixed height: give the input one")
		}
		l.Channels *= first.Fixed.H
	}
	if l.Stride == (Size{}) {
		l.Stride = stride
	}
	if l.Same && (l.Kind == Conv || l.Kind == MaxPool || l.Kind == AvgPool) {
		span := l.span()
		l.Pad = Size{max(0, span.H-l.Stride.H+1) / 2, max(0, span.W-l.Stride.W+1) / 2}
	}
	l.Fixed = l.outputSize(first.Fixed, last.Fixed)
	if l.Fixed.H < 0 || l.Fixed.W < 0 {
		return errors.New("its window is larger than its input")
	}
	if l.Channels > maxChannels || max(l.Fixed.H, l.Fixed.W) > maxExtent {
		return errors.New("its output is too large")
	}
	return nil
}
