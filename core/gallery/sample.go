package gallery

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// MaxValues is the length of the longest vector.
const MaxValues = 1 << 20

const (
	blockValues = 64 // share one scale, so that parts of a vector may differ in size
	maxMeasures = 255
)

// A Sample is what a hand model made of a page. Its vector is stored in 8 bits a value, which
// moves the cosine of two vectors by well under 0.001. Its measures are stored exactly.
type Sample struct {
	Vector   []float32
	Measures map[string]float32
}

// Encode gives the stored form, little-endian: the vector's length in 4 bytes; for each block
// a float32 scale and its values as int8; then for each measure, by name, the name's length
// in 1 byte, the name and a float32.
func (s Sample) Encode() ([]byte, error) {
	if len(s.Vector) > MaxValues || len(s.Measures) > maxMeasures {
		return nil, fmt.Errorf("a gallery holds vectors of at most %d values, with %d measures", MaxValues, maxMeasures)
	}
	out := binary.LittleEndian.AppendUint32(make([]byte, 0, vectorBytes(len(s.Vector))+4), uint32(len(s.Vector)))
	for block := range slices.Chunk(s.Vector, blockValues) {
		var largest float32
		for _, value := range block {
			largest = max(largest, value, -value)
		}
		if !finite(largest) {
			return nil, errors.New("the page's vector is not finite")
		}
		scale := largest / math.MaxInt8
		out = appendFloat(out, scale)
		for _, value := range block {
			steps := math.Round(float64(value / max(scale, math.SmallestNonzeroFloat32)))
			out = append(out, byte(int8(min(max(steps, -math.MaxInt8), math.MaxInt8))))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Measures)) {
		if len(name) > math.MaxUint8 || !finite(s.Measures[name]) {
			return nil, fmt.Errorf("the measure %q is not finite, or its name is too long", name)
		}
		out = appendFloat(append(append(out, byte(len(name))), name...), s.Measures[name])
	}
	return out, nil
}

// DecodeSample is the inverse of Encode.
func DecodeSample(data []byte) (Sample, error) {
	damaged := func() (Sample, error) { return Sample{}, fmt.Errorf("%w: a sample does not parse", ErrDamaged) }
	if len(data) < 4 {
		return damaged()
	}
	length, data := binary.LittleEndian.Uint32(data), data[4:]
	if length > MaxValues || vectorBytes(int(length)) > len(data) {
		return damaged()
	}
	sample := Sample{Vector: make([]float32, length)}
	for block := range slices.Chunk(sample.Vector, blockValues) {
		scale := floatAt(data)
		if !finite(scale * math.MinInt8) {
			return damaged()
		}
		for i, steps := range data[4:][:len(block)] {
			block[i] = scale * float32(int8(steps))
		}
		data = data[4+len(block):]
	}
	for len(data) > 0 {
		end := 1 + int(data[0])
		if len(data) < end+4 || !finite(floatAt(data[end:])) || len(sample.Measures) == maxMeasures {
			return damaged()
		}
		if sample.Measures == nil {
			sample.Measures = map[string]float32{}
		}
		sample.Measures[string(data[1:end])], data = floatAt(data[end:]), data[end+4:]
	}
	return sample, nil
}

func vectorBytes(length int) int { return length + 4*((length+blockValues-1)/blockValues) }

func finite(x float32) bool { return math.Abs(float64(x)) <= math.MaxFloat32 }

func floatAt(data []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data)) }

func appendFloat(data []byte, x float32) []byte {
	return binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
}
