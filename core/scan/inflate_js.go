package scan

import "compress/flate"

// inflate is the smaller one here, where large files go to the browser's own decoder.
var inflate = flate.NewReader
