package scan

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"testing"
)

// BenchmarkDecode sets each quick path beside the standard library's decoder.
func BenchmarkDecode(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	photo := image.NewYCbCr(image.Rect(0, 0, 4000, 3000), image.YCbCrSubsampleRatio420)
	for i := range photo.Y {
		if photo.Y[i] = uint8(200 + rng.IntN(10)); (i%4000+i/4000/3)%50 < 5 && i/4000%120 < 50 {
			photo.Y[i] -= 150
		}
	}
	var photoFile bytes.Buffer
	if err := jpeg.Encode(&photoFile, photo, &jpeg.Options{Quality: 90}); err != nil {
		b.Fatal(err)
	}
	const w, h, stride = 2552, 600, 1 + 2552/8
	rows := make([]byte, stride*h)
	for i := range rows {
		if i%stride > 0 && rng.IntN(12) == 0 {
			rows[i] = 0xff >> rng.IntN(8)
		}
	}
	var greyFile bytes.Buffer
	if err := png.Encode(&greyFile, &image.Gray{Pix: photo.Y, Stride: photo.YStride, Rect: photo.Rect}); err != nil {
		b.Fatal(err)
	}
	scanFile := pngOf(w, h, 1, 0, rows)
	for _, c := range []struct {
		name   string
		decode func() (any, error)
	}{
		{"JPEG-12MP/ductus", func() (any, error) { return Decode(photoFile.Bytes()) }},
		{"JPEG-12MP/standard", func() (any, error) { return jpeg.Decode(bytes.NewReader(photoFile.Bytes())) }},
		{"PNG-12MP/ductus", func() (any, error) { return Decode(greyFile.Bytes()) }},
		{"PNG-12MP/standard", func() (any, error) { return png.Decode(bytes.NewReader(greyFile.Bytes())) }},
		{"PNG-1-bit/ductus", func() (any, error) { return Decode(scanFile) }},
		{"PNG-1-bit/standard", func() (any, error) { return png.Decode(bytes.NewReader(scanFile)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := c.decode(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
