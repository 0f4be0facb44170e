package model

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/nlpodyssey/safetensors"

	"github.com/ductus-project/ductus/core/kernel"
)

// scalesSuffix names the tensor that holds the scales of an int8 tensor.
const scalesSuffix = ":scales"

// worthQuantizing is the fewest values stored as int8. Below it the saving is
// slight, and such matrices are mostly biases, which suffer most.
const worthQuantizing = 1024

func floatTensor(m kernel.Matrix) (safetensors.TensorView, error) {
	data, err := binary.Append(nil, binary.LittleEndian, m.Data)
	if err != nil {
		return safetensors.TensorView{}, err
	}
	return safetensors.NewTensorView(safetensors.F32, shapeOf(m), data)
}

// allFinite relies on NaN and the infinities being the only numbers that do not cancel themselves.
func allFinite(values []float32) bool {
	for _, v := range values {
		if v-v != 0 {
			return false
		}
	}
	return true
}

func shapeOf(m kernel.Matrix) []uint64 { return []uint64{uint64(m.Rows), uint64(m.Cols)} }

// quantize returns m as int8 with one scale for each row, or for each column,
// whichever loses less. The shape of the scales says which.
func quantize(m kernel.Matrix) (levels []byte, scales kernel.Matrix) {
	const shortest = 16 // one float32 for fewer values than this would undo the saving
	byRow, byColumn := kernel.NewMatrix(m.Rows, 1), kernel.NewMatrix(1, m.Cols)
	for r := range m.Rows {
		for c, v := range m.Row(r) {
			step := max(v, -v) / math.MaxInt8
			byRow.Data[r], byColumn.Data[c] = max(byRow.Data[r], step), max(byColumn.Data[c], step)
		}
	}
	meanSquare := func(steps []float32) float32 { return kernel.Dot(steps, steps) / float32(len(steps)) }
	scales = byRow
	if m.Cols < shortest || m.Rows >= shortest && meanSquare(byColumn.Data) < meanSquare(byRow.Data) {
		scales = byColumn
	}
	levels = make([]byte, len(m.Data))
	for i, v := range m.Data {
		row, column := i/m.Cols, i%m.Cols // the scales have one row or one column
		if step := scales.Data[row%scales.Rows+column%scales.Cols]; step > 0 {
			levels[i] = byte(int8(math.Round(float64(v / step))))
		}
	}
	return levels, scales
}

// readMatrix decodes a float32 tensor, or an int8 one with its scales.
func readMatrix(file safetensors.SafeTensors, name string) (kernel.Matrix, error) {
	tensor, _ := file.Tensor(name)
	shape, data := tensor.Shape(), tensor.Data()
	if len(shape) != 2 || max(shape[0], shape[1]) > MaxFileBytes || shape[0]*shape[1]*tensor.DType().Size() != uint64(len(data)) {
		return kernel.Matrix{}, errors.New("it is not a matrix")
	}
	if len(data) == 0 {
		return kernel.Matrix{}, nil // a shape such as 10⁹×0 must not reach a stage
	}
	m := kernel.NewMatrix(int(shape[0]), int(shape[1]))
	switch scales, _ := file.Tensor(name + scalesSuffix); {
	case tensor.DType() == safetensors.F32:
		for i := range m.Data {
			m.Data[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		}
		if !allFinite(m.Data) {
			return m, errors.New("it holds a value that is not a finite number")
		}
		return m, nil
	case tensor.DType() == safetensors.I8 && scales.DType() == safetensors.F32:
		steps, err := readMatrix(file, name+scalesSuffix)
		if err != nil {
			return m, err
		}
		return m, dequantize(m, data, steps)
	}
	return m, errors.New("it is neither float32 nor int8 with scales")
}

func dequantize(m kernel.Matrix, levels []byte, scales kernel.Matrix) error {
	byRow := scales.Rows == m.Rows && scales.Cols == 1
	if !byRow && (scales.Rows != 1 || scales.Cols != m.Cols) {
		return errors.New("its scales do not fit it")
	}
	for r := range m.Rows {
		row := m.Row(r)
		for c, level := range levels[r*m.Cols:][:m.Cols] {
			row[c] = float32(int8(level))
		}
		if byRow {
			kernel.Scale(row, scales.Data[r])
			continue
		}
		for c, step := range scales.Data {
			row[c] *= step
		}
	}
	return nil
}
