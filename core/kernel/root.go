package kernel

import "math"

// SoftRoot multiplies each x of v by (x²+knee)^-¼, and keeps those factors. That is a
// signed square root, but for small values, where it is a straight line.
func SoftRoot(v, factors []float32, knee float32) {
	sameLength(len(v), len(factors))
	softRoot(v, factors, knee)
}

// SignedRoot replaces each value by the square root of its size, with its sign.
func SignedRoot(v []float32) { signedRoot(v) }

var (
	softRoot   = softRootPlain
	signedRoot = signedRootPlain
)

func softRootPlain(v, factors []float32, knee float32) {
	for i, x := range v {
		factors[i] = 1 / float32(math.Sqrt(math.Sqrt(float64(x*x+knee))))
		v[i] *= factors[i]
	}
}

func signedRootPlain(v []float32) {
	for i, x := range v {
		v[i] = float32(math.Copysign(math.Sqrt(math.Abs(float64(x))), float64(x)))
	}
}
