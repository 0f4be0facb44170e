// Package feature describes images by numbers: local descriptors, texture codes
// and moments, and the ways to pool them into one vector. It imports reduce,
// parallel, stage and what is below them.
package feature
