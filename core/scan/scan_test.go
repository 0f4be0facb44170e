package scan

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/raster"
)

func chunk(name string, content []byte) []byte {
	body := append([]byte(name), content...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(content))), body...), crc32.ChecksumIEEE(body))
}

// pngOf puts rows, each with its filter byte, into a file.
func pngOf(w, h int, depth, colourType byte, rows []byte, chunks ...[]byte) []byte {
	var pixels bytes.Buffer
	z := zlib.NewWriter(&pixels)
	_, _ = z.Write(rows)
	_ = z.Close()
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(w)), uint32(h)), depth, colourType, 0, 0, 0)
	return slices.Concat([]byte(pngSignature), chunk("IHDR", header), slices.Concat(chunks...), chunk("IDAT", pixels.Bytes()), chunk("IEND", nil))
}

func exif(o Orientation) []byte {
	return []byte("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(byte(o)) + "\x00\x00\x00\x00\x00\x00")
}

// The Exif standard defines each value by where the stored top row and left column belong.
func TestOrientationsFollowExif(t *testing.T) {
	for o, want := range map[Orientation]string{
		0: "abcdef", 1: "abcdef", 2: "cbafed", 3: "fedcba", 4: "defabc", 5: "adbecf", 6: "daebfc", 7: "fcebda", 8: "cfbead", 9: "abcdef",
	} {
		page, err := Decode(pngOf(3, 2, 8, 0, []byte("\x00abc\x00def"), chunk("eXIf", exif(o))))
		if err != nil || string(page.Pix) != want || (page.W == 2) != (o >= 5 && o <= 8) {
			t.Errorf("orientation %d gave %+v (%v), want %s", o, page, err, want)
		}
	}
}

func TestJPEGOrientationIsFoundAfterOtherSegments(t *testing.T) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 30, 20)), nil); err != nil {
		t.Fatal(err)
	}
	segment := func(content string) []byte { return append([]byte{0xff, 0xe1, 0, byte(len(content) + 2)}, content...) }
	data := slices.Concat(file.Bytes()[:2], segment("http://ns.adobe.com/xap/1.0/"), []byte{0xff},
		segment(exifPrefix+string(exif(TurnRight))), file.Bytes()[2:])
	if page, err := Decode(data); err != nil || page.W != 20 || page.H != 30 {
		t.Errorf("the page is not upright: %v", err)
	}
	header, err := ReadHeader(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), JPEG)
	if want := (Header{W: 30, H: 20, Orientation: TurnRight}); err != nil || header != want {
		t.Errorf("the header is %v (%v), want %v", header, err, want)
	}
}

func TestPackedPNGAgreesWithTheLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(1, 40).Draw(t, "w"), rapid.IntRange(1, 5).Draw(t, "h")
		depth := rapid.SampledFrom([]int{1, 2, 4}).Draw(t, "depth")
		noise := func(n int) []byte { return rapid.SliceOfN(rapid.Byte(), n, n).Draw(t, "bytes") }
		var rows []byte
		for range h {
			rows = append(append(rows, rapid.ByteMax(4).Draw(t, "filter")), noise((w*depth+7)/8)...)
		}
		file := rapid.SampledFrom([][]byte{
			pngOf(w, h, byte(depth), 0, rows),
			pngOf(w, h, byte(depth), 0, rows, chunk("tRNS", []byte{0, 0})),
			pngOf(w, h, byte(depth), 3, rows, chunk("PLTE", noise(3<<depth)), chunk("tRNS", noise(2))),
		}).Draw(t, "file")
		picture, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Decode(file); err != nil || got.W != w || !bytes.Equal(got.Pix, FromImage(picture).Pix) {
			t.Fatalf("got %v (%v), want %v", got, err, FromImage(picture))
		}
	})
}

func TestColoursBecomeLumaOnWhitePaper(t *testing.T) {
	r := image.Rect(0, 0, 1, 1)
	for c, want := range map[color.NRGBA]uint8{
		{255, 0, 0, 255}: 76, {0, 255, 0, 255}: 150, {0, 0, 255, 255}: 29, {0, 0, 0, 0}: 255, {0, 0, 0, 51}: 204, {255, 255, 255, 9}: 255,
	} {
		for _, picture := range []interface {
			image.Image
			Set(x, y int, c color.Color)
		}{image.NewNRGBA(r), image.NewRGBA(r), image.NewNRGBA64(r), image.NewRGBA64(r), image.NewPaletted(r, color.Palette{c})} {
			picture.Set(0, 0, c)
			if got := FromImage(picture).Pix[0]; got != want {
				t.Errorf("%v in %T gave %d, want %d", c, picture, got, want)
			}
		}
	}
}

func TestSixteenBitsKeepTheRangeInUse(t *testing.T) {
	for row, want := range map[string]string{"\xff\xff\x80\x00": "\xff\x80", "\x0f\xff\x08\x00": "\xff\x80", "\x60\x00\x10\x00": "\x60\x10"} {
		if page, err := Decode(pngOf(2, 1, 16, 0, []byte("\x00"+row))); err != nil || string(page.Pix) != want {
			t.Errorf("%x gave %v (%v), want %x", row, page, err, want)
		}
	}
}

func TestPastTheLimitsNoMemoryIsTaken(t *testing.T) {
	files := [][]byte{pngOf(20000, 20000, 8, 2, nil), pngOf(20000, 20000, 1, 0, nil), pngOf(70000, 1, 8, 0, nil)}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i, file := range files {
		if _, err := Decode(file); !errors.Is(err, ErrTooLarge) {
			t.Errorf("file %d gave %v", i, err)
		}
	}
	if _, err := Decoders(nil).Open(bytes.NewReader(files[0]), MaxFileBytes+1); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a long file gave %v", err)
	}
	many := Decoders{PNG: func(*io.SectionReader) (Source, error) { return Source{Pages: MaxPages + 1}, nil }}
	if _, err := many.Open(bytes.NewReader(files[0]), 40); !errors.Is(err, ErrTooLarge) {
		t.Errorf("too many pages gave %v", err)
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("the refusals took %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
	if err := CheckSize(9921, 14031); err != nil {
		t.Errorf("A2 at 600 dpi: %v", err)
	}
}

func TestADecodersPanicIsAnError(t *testing.T) {
	broken := Decoders{GIF: OnePage(func(*io.SectionReader) (*raster.Gray, error) { panic("index out of range") })}
	doc, err := broken.Open(bytes.NewReader([]byte("GIF89a")), 6)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := doc.Page(1); err == nil {
		t.Error("no error")
	}
	if missing, ok := errors.AsType[*NoDecoderError](func() error { _, err := Decode([]byte("GIF89a")); return err }()); !ok || missing.Format != GIF {
		t.Errorf("without a decoder: %v", missing)
	}
}
