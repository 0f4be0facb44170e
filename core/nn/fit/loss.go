package fit

import (
	"math"

	"github.com/ductus-project/ductus/core/kernel"
)

// CrossEntropy returns the softmax loss of logits whose right class is known,
// and writes its derivative to gradient.
func CrossEntropy(gradient, logits []float32, class int) float64 {
	copy(gradient, logits)
	kernel.Softmax(gradient)
	loss := -math.Log(float64(max(gradient[class], math.SmallestNonzeroFloat32)))
	gradient[class]--
	return loss
}
