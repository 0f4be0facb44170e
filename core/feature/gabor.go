package feature

import (
	"math"
	"slices"

	"github.com/ductus-project/ductus/core/kernel"
	"github.com/ductus-project/ductus/core/stage"
)

// gabor describes a texture by the mean and the standard deviation of the modulus of each
// complex Gabor filter's answer: two values for each orientation of each wavelength.
// Orientations run from the x axis towards the y axis, over half a turn.
type gabor struct {
	Wavelengths  []float64 `param:"wavelengths" range:"2,512"`
	Orientations int       `param:"orientations" range:"1,64"`
	Width        float64   `param:"width" range:"0.1,4"` // the envelope's σ, in wavelengths
	// The modulus is as smooth as the envelope, so it is only sampled this many σ apart.
	Step float64 `param:"step" range:"0,4"`
}

// GaborStage gives the statistics of a bank of Gabor filters. The defaults are the 144 of
// Ubul and others (2012), with the envelope that makes each filter one octave wide.
func GaborStage() stage.Definition {
	return stage.Define("gabor", "Gives the mean and the deviation of the answer to each filter of a Gabor bank.",
		&gabor{Wavelengths: []float64{128, 64, 32, 16, 8, 4}, Orientations: 12, Width: 0.56, Step: 1})
}

func (s *gabor) Apply(texture stage.Image) (stage.Vector, error) {
	// Less its mean, the texture can end in zeros without an edge that the filters would answer.
	pixels := kernel.Matrix{Rows: texture.H, Cols: texture.W, Data: texture.Darkness().Pix}
	level, _ := meanAndDeviation(pixels.Data)
	for i := range pixels.Data {
		pixels.Data[i] -= level
	}
	features := make(stage.Vector, 2*s.Orientations*len(s.Wavelengths))
	for w, wavelength := range s.Wavelengths {
		s.describe(features[2*s.Orientations*w:], pixels, wavelength)
	}
	return features, nil
}

// describe fills in the features of one wavelength. A filter with a round envelope is a wave
// down the columns times a wave along the rows. Mirrored orientations differ only in
// the sign of the second wave's sine, so they share all four real products.
func (s *gabor) describe(features []float32, pixels kernel.Matrix, wavelength float64) {
	sigma := s.Width * wavelength
	step := max(1, int(s.Step*sigma))
	for k := 0; 2*k <= s.Orientations; k++ {
		sin, cos := math.Sincos(math.Pi * float64(k) / float64(s.Orientations))
		// After both passes the rows are x and the columns y, each with its cosines first.
		parts := filterColumns(filterColumns(pixels, wave(sigma, sin/wavelength), step).T(), wave(sigma, cos/wavelength), step)
		for side, sign := range [...]float32{1, -1} {
			if orientation := k + side*(s.Orientations-2*k); orientation < s.Orientations {
				features[2*orientation], features[2*orientation+1] = meanAndDeviation(moduli(parts, sign))
			}
		}
	}
}

// moduli combines the four real products, taking the sine along the rows with a sign.
func moduli(parts kernel.Matrix, sign float32) []float32 {
	xs, ys := parts.Rows/2, parts.Cols/2
	re, im := kernel.NewMatrix(xs, ys), kernel.NewMatrix(xs, ys)
	for x := range xs {
		kernel.WeightedSum(re.Row(x), parts.Data[x*parts.Cols:], xs*parts.Cols+ys, []float32{1, -sign})
		kernel.WeightedSum(im.Row(x), parts.Data[x*parts.Cols+ys:], xs*parts.Cols-ys, []float32{1, sign})
	}
	kernel.Hypot(re.Data, re.Data, im.Data)
	return re.Data
}

// wave returns two rows: a cosine and a sine of the frequency, under a Gaussian of area 1.
func wave(sigma, frequency float64) kernel.Matrix {
	radius := int(math.Ceil(3 * sigma))
	envelope := bell(nil, radius, sigma)
	kernel.Scale(envelope, float32(1/(sigma*math.Sqrt(2*math.Pi))))
	weights := kernel.NewMatrix(2, len(envelope))
	for i, e := range envelope {
		sin, cos := math.Sincos(2 * math.Pi * frequency * float64(i-radius))
		weights.Row(0)[i], weights.Row(1)[i] = e*float32(cos), e*float32(sin)
	}
	return weights
}

// filterColumns correlates m's columns with both rows of weights, at rows step apart.
// The answers to the first come above those to the second.
func filterColumns(m, weights kernel.Matrix, step int) kernel.Matrix {
	count, radius := (m.Rows+step-1)/step, weights.Cols/2
	first := (m.Rows - 1 - (count-1)*step) / 2
	out := kernel.NewMatrix(2*count, m.Cols)
	for i := range count {
		centre := first + i*step
		top, bottom := max(0, centre-radius), min(m.Rows, centre+radius+1)
		for part := range 2 {
			kernel.WeightedSum(out.Row(part*count+i), m.Data[top*m.Cols:], m.Cols, weights.Row(part)[top-centre+radius:bottom-centre+radius])
		}
	}
	return out
}

// ones sums a run of values by a dot product.
var ones = slices.Repeat([]float32{1}, 1024)

func meanAndDeviation(values []float32) (mean, deviation float32) {
	var sum, squares float64
	for run := range slices.Chunk(values, len(ones)) {
		sum += float64(kernel.Dot(run, ones[:len(run)]))
		squares += float64(kernel.Dot(run, run))
	}
	n := float64(len(values))
	return float32(sum / n), float32(math.Sqrt(max(0, squares/n-sum*sum/(n*n))))
}
