// Package extra gathers the decoders in plain Go that scan does not build in, for the shells
// that can afford their size. It imports scan and its format packages.
package extra

import (
	"image/gif"

	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/core/scan/bmp"
	"github.com/ductus-project/ductus/core/scan/tiff"
	"github.com/ductus-project/ductus/core/scan/webp"
)

// Decoders gives a new list that holds TIFF, WebP, GIF and BMP.
func Decoders() scan.Decoders {
	return scan.Decoders{
		scan.TIFF: tiff.Open,
		scan.WebP: scan.OnePage(webp.Decode),
		scan.GIF:  scan.OnePage(scan.Codec{Config: gif.DecodeConfig, Decode: gif.Decode}.Gray),
		scan.BMP:  scan.OnePage(bmp.Decode),
	}
}
