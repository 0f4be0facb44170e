//go:build !js

package scan

import "github.com/klauspost/compress/flate"

// inflate is faster than the standard library's.
var inflate = flate.NewReader
