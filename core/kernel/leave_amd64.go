//go:build goexperiment.simd

package kernel

import "simd/archsimd"

// leave follows the last vector instruction of a loop. Go's scalar floats use the old
// SSE instructions, each of which otherwise waits on the upper half of its register.
func leave() { archsimd.ClearAVXUpperBits() }
