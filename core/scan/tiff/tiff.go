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
	thumbnailOrMask    = 1 | 4 // bits of SubfileType
	whiteIsZero        = 0
	blackIsZero        = 1
	redGreenBlue       = 2
	separatePlanes     = 2
	noPredictor        = 1
	premultipliedAlpha = 1
	straightAlpha      = 2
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
	samples, depth := directory.Number(ifd.SamplesPerPixel, 1), directory.Number(ifd.BitsPerSample, 1)
	grey := directory.Number(ifd.Photometric, whiteIsZero) <= blackIsZero
	switch {
	case samples > 1 && directory.Number(ifd.Planar, 1) == separatePlanes:
		return decodePlanes(file, directory, samples)
	case grey && samples == 2 && depth == 8 && directory.Number(ifd.TileWidth, 0) == 0:
		return decodeGreyAndAlpha(file, directory)
	case grey && samples > 1:
		return nil, errors.New("it has extra channels beside its grey: save it without them")
	case grey && (depth == 2 || depth == 4):
		return decodePacked(file, directory, depth)
	}
	return decodeAt(file, directory.Offset)
}

// decodeBytes gives the rows of a layout that the library does not know, by showing it an
// 8-bit grey page with as many pixels as the rows have bytes.
func decodeBytes(file *io.SectionReader, directory *ifd.Directory, bitsPerPixel int) (rows *raster.Gray, w int, err error) {
	w = directory.Number(ifd.Width, 0)
	directory.Set(ifd.Width, (w*bitsPerPixel+7)/8)
	directory.Set(ifd.TileWidth, directory.Number(ifd.TileWidth, 0)*bitsPerPixel/8)
	directory.Set(ifd.BitsPerSample, 8)
	directory.Set(ifd.SamplesPerPixel, 1)
	directory.Set(ifd.Photometric, blackIsZero)
	directory.Set(ifd.Predictor, noPredictor)
	if rows, err = decodeAt(directory.Over(file), directory.Offset); err != nil {
		return nil, 0, err
	}
	return rows, w, scan.CheckSize(w, rows.H)
}

func decodePacked(file *io.SectionReader, directory *ifd.Directory, depth int) (*raster.Gray, error) {
	greys := scan.GreyRamp(depth)
	if directory.Number(ifd.Photometric, whiteIsZero) == whiteIsZero {
		slices.Reverse(greys)
	}
	rows, w, err := decodeBytes(file, directory, depth)
	if err != nil {
		return nil, err
	}
	return scan.Unpack(rows.Pix, rows.W, w, rows.H, depth, greys), nil
}

func decodeGreyAndAlpha(file *io.SectionReader, directory *ifd.Directory) (*raster.Gray, error) {
	differences := directory.Number(ifd.Predictor, noPredictor) != noPredictor
	inverted := directory.Number(ifd.Photometric, whiteIsZero) == whiteIsZero
	meaning := directory.Number(ifd.ExtraSamples, 0)
	rows, w, err := decodeBytes(file, directory, 16)
	if err != nil {
		return nil, err
	}
	page := raster.NewGray(w, rows.H)
	for y := range rows.H {
		row := rows.Row(y)
		for i := 2; differences && i < len(row); i++ {
			row[i] += row[i-2]
		}
		for x := range w {
			grey, alpha := row[2*x], row[2*x+1]
			if inverted {
				grey = ^grey
			}
			switch meaning {
			case premultipliedAlpha:
				grey = min(grey, alpha) + ^alpha
			case straightAlpha:
				grey = scan.OnPaper(grey, alpha)
			}
			page.Pix[y*w+x] = grey
		}
	}
	return page, nil
}

func decodePlanes(file *io.SectionReader, directory *ifd.Directory, samples int) (*raster.Gray, error) {
	if samples != 3 || directory.Number(ifd.Photometric, whiteIsZero) != redGreenBlue {
		return nil, errors.New("its channels are stored as separate planes: save it with interleaved pixels")
	}
	var planes [3]*raster.Gray
	for i := range planes {
		plane, err := directory.Plane(file, i, samples)
		if err != nil {
			return nil, err
		}
		plane.Set(ifd.Photometric, blackIsZero)
		if planes[i], err = decodeAt(plane.Over(file), plane.Offset); err != nil {
			return nil, err
		}
	}
	page := planes[0]
	for i, red := range page.Pix {
		page.Pix[i] = scan.Brightness(red, planes[1].Pix[i], planes[2].Pix[i])
	}
	return page, nil
}

// decodeAt hands the library the file itself, which it reads in place and not into memory.
func decodeAt(file *io.SectionReader, offset int64) (*raster.Gray, error) {
	return scan.Codec{
		Config: func(io.Reader) (image.Config, error) { return tiff.DecodeConfigAt(file, offset) },
		Decode: func(io.Reader) (image.Image, error) { return tiff.DecodeAt(file, offset) },
	}.Gray(file)
}
