package model

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// formatVersion is the newest version of the model file, which Save writes.
const formatVersion = 1

// MaxFileBytes is the size of the largest model file.
const MaxFileBytes = 1 << 30

// The keys of the file's metadata.
const (
	formatKey = "ductus.format"
	nameKey   = "ductus.name"
	recipeKey = "ductus.recipe"
	labelsKey = "ductus.labels"
)

// Precision is how a file stores weights.
type Precision int

// The precisions.
const (
	Float32 Precision = iota
	Int8
)

// Save returns the model as a safetensors file.
func (m *Model) Save(precision Precision) ([]byte, error) {
	tensors := map[string]safetensors.TensorView{}
	for _, w := range m.Chain.Weights() {
		if !allFinite(w.Matrix.Data) {
			return nil, fmt.Errorf("the weights %s are not all finite numbers", w.Name)
		}
		name, floats := w.Name, w.Matrix
		var err error
		if precision == Int8 && !w.Exact && len(floats.Data) >= worthQuantizing {
			levels, scales := quantize(floats)
			if tensors[name], err = safetensors.NewTensorView(safetensors.I8, shapeOf(floats), levels); err != nil {
				return nil, err
			}
			name, floats = name+scalesSuffix, scales
		}
		if tensors[name], err = floatTensor(floats); err != nil {
			return nil, err
		}
	}
	labels, err := json.Marshal(m.Labels)
	if err != nil {
		return nil, err
	}
	file, err := safetensors.Serialize(tensors, map[string]string{
		formatKey: strconv.Itoa(formatVersion), nameKey: m.Name, recipeKey: m.Chain.Recipe().String(), labelsKey: string(labels),
	})
	if len(file) > MaxFileBytes {
		return nil, fmt.Errorf("the model has %d MB, and the limit is %d", len(file)>>20, MaxFileBytes>>20)
	}
	return file, err
}

// Load reads a model file. The error wraps ErrUnknownStage if the model needs a
// stage that is not among those given.
func Load(file []byte, stages []stage.Definition) (*Model, error) {
	tensors, about, err := open(file)
	if err != nil {
		return nil, err
	}
	recipe, err := parseText(about[recipeKey])
	if err != nil {
		return nil, err
	}
	m, err := New(about[nameKey], recipe, stages)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(about[labelsKey]), &m.Labels); err != nil {
		return nil, fmt.Errorf("the model's labels are damaged: %w", err)
	}
	stored := map[string]kernel.Matrix{}
	for _, name := range tensors.Names() {
		if strings.HasSuffix(name, scalesSuffix) {
			m.Quantized = true
		} else if stored[name], err = readMatrix(tensors, name); err != nil {
			return nil, fmt.Errorf("the model's tensor %q is damaged: %w", name, err)
		}
	}
	if err := m.Chain.setWeights(stored); err != nil {
		return nil, fmt.Errorf("the model is damaged: %w", err)
	}
	hash := sha256.Sum256(file)
	m.Hash = hex.EncodeToString(hash[:])
	return m, nil
}

func open(file []byte) (tensors safetensors.SafeTensors, about map[string]string, err error) {
	if len(file) > MaxFileBytes {
		return tensors, nil, fmt.Errorf("a model may have at most %d MB", MaxFileBytes>>20)
	}
	_, header, err := safetensors.ReadMetadata(file)
	if err != nil {
		return tensors, nil, errors.New("not a model file, or a damaged one")
	}
	about = header.Metadata()
	switch version, err := strconv.Atoi(about[formatKey]); {
	case err != nil || version < 1:
		return tensors, nil, errors.New("a safetensors file, but not a Ductus model")
	case version > formatVersion:
		return tensors, nil, fmt.Errorf("the model has format %d, and this Ductus reads up to %d: use a newer release", version, formatVersion)
	}
	tensors, err = safetensors.Deserialize(file)
	return tensors, about, err
}
