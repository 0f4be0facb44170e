package luma

import (
	"bytes"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/raster"
)

// samples are one synthetic scrap, saved in many ways by libjpeg-turbo.
func samples(t testing.TB) map[string][]byte {
	files := map[string][]byte{}
	paths, _ := filepath.Glob("testdata/*.jpg")
	for _, path := range paths {
		var err error
		if files[path], err = os.ReadFile(path); err != nil {
			t.Fatal(err)
		}
	}
	if len(files) == 0 {
		t.Fatal("no samples")
	}
	return files
}

// worstError compares a page with the luma plane that image/jpeg makes of the file.
func worstError(page *raster.Gray, file []byte) (worst int, err error) {
	picture, err := jpeg.Decode(bytes.NewReader(file))
	if err != nil {
		return 0, err
	}
	want, isGrey := picture.(*image.Gray)
	if colour, ok := picture.(*image.YCbCr); ok && !isGrey {
		want = &image.Gray{Pix: colour.Y, Stride: colour.YStride, Rect: colour.Rect}
	}
	for i, v := range page.Pix {
		off := int(v) - int(want.GrayAt(i%page.W, i/page.W).Y)
		worst = max(worst, off, -off)
	}
	return worst, nil
}

func TestEveryKindOfFileAgreesWithImageJPEG(t *testing.T) {
	for path, file := range samples(t) {
		page := Decode(file, 83, 61)
		if page == nil {
			t.Errorf("%s was left to image/jpeg", path)
			continue
		}
		reference := file
		if filepath.Base(path) == "420-progressive-restarts.jpg" { // image/jpeg miscounts its restarts
			reference, _ = os.ReadFile("testdata/420-progressive.jpg")
		}
		if worst, err := worstError(page, reference); err != nil || worst > 1 {
			t.Errorf("%s: a pixel is off by %d (%v)", path, worst, err)
		}
		for _, cut := range []int{20, len(file) / 2, len(file) - 20} {
			if Decode(file[:cut], 83, 61) != nil {
				t.Errorf("%s was decoded from its first %d bytes", path, cut)
			}
		}
	}
}

func TestAnySizeAndQualityAgreesWithImageJPEG(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		picture := image.NewRGBA(image.Rect(0, 0, rapid.IntRange(1, 200).Draw(t, "w"), rapid.IntRange(1, 70).Draw(t, "h")))
		pattern := rapid.SliceOfN(rapid.Byte(), 1, 97).Draw(t, "pattern")
		copy(picture.Pix, bytes.Repeat(pattern, len(picture.Pix)/len(pattern)+1))
		var file bytes.Buffer
		if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: rapid.IntRange(1, 100).Draw(t, "quality")}); err != nil {
			t.Fatal(err)
		}
		page := Decode(file.Bytes(), picture.Rect.Dx(), picture.Rect.Dy())
		if page == nil {
			t.Fatal("it was left to image/jpeg")
		}
		if worst, err := worstError(page, file.Bytes()); err != nil || worst > 1 {
			t.Fatalf("a pixel is off by %d (%v)", worst, err)
		}
	})
}

func FuzzDecode(f *testing.F) {
	for _, file := range samples(f) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if page := Decode(file, 83, 61); page != nil && len(page.Pix) != 83*61 {
			t.Fatalf("%d pixels", len(page.Pix))
		}
	})
}
