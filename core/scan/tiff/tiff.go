// Package tiff opens TIFF files of one page or many for scan, on github.com/hhrutter/tiff.
// It imports scan and raster.
package tiff

import (
	"errors"
	"image"
	"io"
	"slices"

	"github.com/hhrutter/tiff"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
	"github.com/ductus-project/ductus/core/scan/ifd"
)

// Values of tags, from TIFF 6.0.
const (
	thumbnailOrMask = 1 | 4 // bits of SubfileType
	whiteIsZero     = 0
	blackIsZero     = 1
	separatePlanes  = 2
)

// Open is the scan.Opener for TIFF. Thumbnails and masks do not count as pages.
func Open(file *io.SectionReader) (scan.Source, error) {
	first, err := ifd.First(file)
	if err != nil {
		return scan.Source{}, err
	}
	var pages []int64
	seen := map[int64]bool{}
	for at := first.Offset; at != 0 && !seen[at]; {
		seen[at] = true
		if err := scan.CheckPages((len(seen) + 1) / 2); err != nil { // allows each page a thumbnail
			return scan.Source{}, err
		}
		directory, err := first.At(file, at)
		if err != nil {
			pages = append(pages, at) // fails in its turn, after the pages that are whole
			break
		}
		if directory.Number(ifd.SubfileType, 0)&thumbnailOrMask == 0 {
			pages = append(pages, at)
		}
		at = directory.Next
	}
	return scan.Source{Pages: len(pages), Decode: func(index int) (*raster.Gray, error) {
		directory, err := first.At(file, pages[index])
		if err != nil {
			return nil, err
		}
		page, err := decode(file, directory)
		if err != nil {
			return nil, err
		}
		return scan.Upright(page, scan.Orientation(directory.Number(ifd.Orientation, 1))), nil
	}}, nil
}

func decode(file *io.SectionReader, directory *ifd.Directory) (*raster.Gray, error) {
	samples := directory.Number(ifd.SamplesPerPixel, 1)
	if samples > 1 && directory.Number(ifd.Planar, 1) == separatePlanes {
		return nil, errors.New("its colours are stored as separate planes: save it with interleaved pixels")
	}
	depth, photometric := directory.Number(ifd.BitsPerSample, 1), directory.Number(ifd.Photometric, whiteIsZero)
	if samples > 1 || photometric > blackIsZero || depth != 2 && depth != 4 {
		return decodeAt(file, directory.Offset)
	}

	// The library has no 2-bit or 4-bit grey, so it is shown a narrower 8-bit page.
	w := directory.Number(ifd.Width, 0)
	directory.Set(ifd.Width, (w*depth+7)/8)
	directory.Set(ifd.TileWidth, directory.Number(ifd.TileWidth, 0)*depth/8)
	directory.Set(ifd.BitsPerSample, 8)
	directory.Set(ifd.Photometric, blackIsZero)
	packed, err := decodeAt(directory.Over(file), directory.Offset)
	if err != nil {
		return nil, err
	}
	if err := scan.CheckSize(w, packed.H); err != nil {
		return nil, err
	}
	greys := scan.GreyRamp(depth)
	if photometric == whiteIsZero {
		slices.Reverse(greys)
	}
	return scan.Unpack(packed.Pix, packed.W, w, packed.H, depth, greys), nil
}

// decodeAt hands the library the file itself, which it reads in place and not into memory.
func decodeAt(file *io.SectionReader, offset int64) (*raster.Gray, error) {
	return scan.Codec{
		Config: func(io.Reader) (image.Config, error) { return tiff.DecodeConfigAt(file, offset) },
		Decode: func(io.Reader) (image.Image, error) { return tiff.DecodeAt(file, offset) },
	}.Gray(file)
}
