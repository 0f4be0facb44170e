package kernel

import "math"

// Lighter sets dst[i] to the larger of a[i] and b[i]. dst may be a or b.
func Lighter(dst, a, b []uint8) { lighter(dst, a[:len(dst)], b[:len(dst)]) }

// Darker sets dst[i] to the smaller of a[i] and b[i]. dst may be a or b.
func Darker(dst, a, b []uint8) { darker(dst, a[:len(dst)], b[:len(dst)]) }

// Threshold sets dst[i] to 0 where src[i] is at most level, and to 255 elsewhere.
func Threshold(dst, src []uint8, level uint8) {
	sameLength(len(dst), len(src))
	threshold(dst, src, level)
}

// Amplify multiplies each group of four pixels by its gain, from 0 to 65,536,
// rounding the result and stopping at 255.
func Amplify(dst, src []uint8, gains []float32) {
	sameLength(len(dst), len(src))
	amplify(dst, src, gains[:(len(src)+3)/4])
}

// BlendUnit is what the weights of Blend add up to.
const BlendUnit = 256

// Blend is WeightedSum for pixels, with weights that add up to BlendUnit.
func Blend(dst, src []uint8, step int, weights []uint16) {
	checkTaps(len(dst), len(src), step, len(weights))
	blend(dst, src, step, weights)
}

// NegativeTent sets dst[i] to the negative of (a[i]+2·b[i]+c[i])/4, rounded with halves
// going down. So a second pass restores the sign, and cancels the bias of the first.
// dst may be a, and b and c may then lie further on in the same row.
func NegativeTent(dst, a, b, c []uint8) { negativeTent(dst, a[:len(dst)], b[:len(dst)], c[:len(dst)]) }

var (
	negativeTent = negativeTentPlain
	lighter      = lighterPlain
	darker       = darkerPlain
	threshold    = thresholdPlain
	amplify      = amplifyPlain
	blend        = blendPlain
)

func lighterPlain(dst, a, b []uint8) {
	for i := range dst {
		dst[i] = max(a[i], b[i])
	}
}

func darkerPlain(dst, a, b []uint8) {
	for i := range dst {
		dst[i] = min(a[i], b[i])
	}
}

func thresholdPlain(dst, src []uint8, level uint8) {
	for i, v := range src {
		dst[i] = uint8((int(level) - int(v)) >> 8)
	}
}

// brightest is the bits of 255 + rounder.
const brightest = 0x4b4000ff

func amplifyPlain(dst, src []uint8, gains []float32) {
	for i, v := range src {
		dst[i] = uint8(min(math.Float32bits(float32(float32(v)*gains[i/4])+rounder), brightest))
	}
}

func blendPlain(dst, src []uint8, step int, weights []uint16) {
	for i := range dst {
		sum := uint16(BlendUnit / 2)
		for k, w := range weights {
			sum += w * uint16(src[i+k*step])
		}
		dst[i] = uint8(sum / BlendUnit)
	}
}

func negativeTentPlain(dst, a, b, c []uint8) {
	for i := range dst {
		dst[i] = ^uint8((int(a[i]) + 2*int(b[i]) + int(c[i]) + 1) >> 2)
	}
}
