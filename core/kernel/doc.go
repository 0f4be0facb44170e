// Package kernel holds the hot loops. It imports nothing else of Ductus.
//
// Each topic has two files. NAME.go has the exported function, which checks
// lengths, and the plain twin, which defines the result. NAME_simd.go has the
// same loop on the portable simd package, and replaces the twin at start-up
// when the build and the processor allow it. Twins agree exactly on bytes and
// to rounding on floats.
package kernel
