// Package classify holds the stages that turn a vector into a score for each
// label, and the rules that fuse several sets of scores into one.
//
// Classifiers give scores from 0 to 1, so that any of them can be fused with any
// other. The package may import kernel, parallel, stage, reduce and nn.
package classify
