package main

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/imagefile"
)

// enlarged gives a real page at a new size, with the grain of a sensor, which is
// what makes a large file slow to decode.
func (b *bench) enlarged(w, h, grain int) (*raster.Gray, error) {
	files, err := b.files("manuscript-lines/pages/*.jpg", 2)
	if err != nil {
		return nil, err
	}
	page, err := imagefile.Read(files[1])
	if err != nil {
		return nil, err
	}
	page = page.Resize(w, h)
	rng := rand.New(rand.NewPCG(1, 1))
	for i, level := range page.Pix {
		page.Pix[i] = uint8(min(max(int(level)+rng.IntN(grain+1)-rng.IntN(grain+1), 0), raster.Paper))
	}
	return page, nil
}

func (b *bench) save(name string, encode func(io.Writer) error) (string, error) {
	var file bytes.Buffer
	path := filepath.Join(b.scratch, name)
	return path, errors.Join(encode(&file), os.WriteFile(path, file.Bytes(), 0o600))
}

// photograph writes a colour JPEG of 12 megapixels, as a phone does.
func (b *bench) photograph() (string, error) {
	page, err := b.enlarged(3000, 4000, 6)
	if err != nil {
		return "", err
	}
	photo := image.NewYCbCr(page.Bounds(), image.YCbCrSubsampleRatio420)
	photo.Y = page.Pix
	for i, level := range page.Resize(page.W/2, page.H/2).Pix { // the paper is yellowish
		photo.Cb[i], photo.Cr[i] = 128-level/12, 128+level/20
	}
	return b.save("photo.jpg", func(w io.Writer) error { return jpeg.Encode(w, photo, &jpeg.Options{Quality: 90}) })
}

// scan writes a grey PNG the size of A4 at 600 dpi.
func (b *bench) scan() (string, error) {
	page, err := b.enlarged(4960, 7016, 1)
	if err != nil {
		return "", err
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return b.save("scan.png", func(w io.Writer) error { return encoder.Encode(w, page.Image()) })
}
