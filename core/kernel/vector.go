package kernel

import "math"

// Dot returns the sum of a[i]·b[i].
func Dot(a, b []float32) float32 {
	sameLength(len(a), len(b))
	return dot(a, b)
}

// SquaredDistance returns the sum of (a[i]-b[i])².
func SquaredDistance(a, b []float32) float32 {
	sameLength(len(a), len(b))
	return squaredDistance(a, b)
}

// AddScaled adds scale·src to dst.
func AddScaled(dst, src []float32, scale float32) {
	sameLength(len(dst), len(src))
	addScaled(dst, src, scale)
}

// Scale multiplies v by a factor.
func Scale(v []float32, factor float32) { scale(v, factor) }

// Normalise scales v to unit length and returns the length that it had. Zeros stay zeros.
func Normalise(v []float32) float32 {
	length := float32(math.Sqrt(float64(dot(v, v))))
	if length > 0 {
		scale(v, 1/length)
	}
	return length
}

// ArgMax returns the index of the first largest value of a v that is not empty.
func ArgMax(v []float32) int { return argMax(v) }

// WeightedSum sets dst[i] to the sum over k of weights[k]·src[i+k·step]. With
// step 1 it filters along a row, and with an image's width down the columns.
// dst and src must not overlap.
func WeightedSum(dst, src []float32, step int, weights []float32) {
	checkTaps(len(dst), len(src), step, len(weights))
	weightedSum(dst, src, step, weights)
}

func checkTaps(dst, src, step, taps int) {
	if step < 0 || taps < 1 || dst+(taps-1)*step > src {
		panic("kernel: a filter reaches outside its source")
	}
}

var (
	dot             = dotPlain
	squaredDistance = squaredDistancePlain
	addScaled       = addScaledPlain
	scale           = scalePlain
	argMax          = argMaxPlain
	weightedSum     = weightedSumPlain
)

func dotPlain(a, b []float32) (sum float32) {
	b = b[:len(a)]
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

func squaredDistancePlain(a, b []float32) (sum float32) {
	b = b[:len(a)]
	for i, x := range a {
		sum += (x - b[i]) * (x - b[i])
	}
	return sum
}

func addScaledPlain(dst, src []float32, scale float32) {
	src = src[:len(dst)]
	for i := range dst {
		dst[i] += scale * src[i]
	}
}

func scalePlain(v []float32, factor float32) {
	for i := range v {
		v[i] *= factor
	}
}

func argMaxPlain(v []float32) (best int) {
	for i, x := range v {
		if x > v[best] {
			best = i
		}
	}
	return best
}

func weightedSumPlain(dst, src []float32, step int, weights []float32) {
	clear(dst)
	for k, w := range weights {
		addScaledPlain(dst, src[k*step:], w)
	}
}
