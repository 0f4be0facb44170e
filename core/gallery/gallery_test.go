package gallery

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
)

func smallPage(id int, writer string) *Page {
	sample, _ := Sample{Vector: []float32{float32(id), 1}, Measures: map[string]float32{"ink": 2}}.Encode()
	return &Page{
		ID: fmt.Sprintf("%08x", id), Writer: writer, Source: "a.png", Number: 1, Model: "m",
		Sample: NewPart(sample), Thumbnail: NewPart([]byte("thumbnail")), Ink: NewPart([]byte("picture of the ink")),
	}
}

type failer interface{ Fatal(...any) }

func fileOf(t failer, pages ...*Page) []byte {
	var g Gallery
	for _, page := range pages {
		if _, err := g.Add(page); err != nil {
			t.Fatal(err)
		}
	}
	var file bytes.Buffer
	if err := g.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// readAll reads a file and all of its parts, by writing it again.
func readAll(file []byte) (*Gallery, []byte, error) {
	g, _, err := Read(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, nil, err
	}
	var again bytes.Buffer
	err = g.Write(&again)
	return g, again.Bytes(), err
}

func TestAnyTextComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pages []*Page
		for id := range rapid.IntRange(0, 4).Draw(t, "pages") {
			page := smallPage(id, "w"+rapid.String().Draw(t, "writer"))
			page.Source, page.Note = rapid.String().Draw(t, "source"), rapid.String().Draw(t, "note")
			pages = append(pages, page)
		}
		file := fileOf(t, pages...)
		g, again, err := readAll(append(slices.Clone(file), "left by a killed writer"...))
		if err != nil || !bytes.Equal(again, file) || !slices.EqualFunc(g.Pages(), pages, func(a, b *Page) bool {
			return a.Writer == b.Writer && a.Source == b.Source && a.Note == b.Note
		}) {
			t.Fatalf("the gallery changed: %v", err)
		}
	})
}

func TestEveryDamagedByteIsNoticed(t *testing.T) {
	file := fileOf(t, smallPage(1, "A"), smallPage(2, "B"))
	for i := range file {
		changed := slices.Clone(file)
		changed[i] ^= 0x10
		if _, _, err := readAll(changed); err == nil {
			t.Errorf("a change of byte %d went unnoticed", i)
		}
		if _, _, err := readAll(file[:i]); !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrNotGallery) {
			t.Errorf("a cut at byte %d gave %v", i, err)
		}
	}
}

func TestANewerFormatIsRefusedByName(t *testing.T) {
	_, _, err := readAll([]byte(Magic + "\x02\x00\x00\x00 and a layout of its own"))
	if err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("got %v", err)
	}
}

type recordingReader struct {
	io.ReaderAt
	read []byte
}

func (r *recordingReader) ReadAt(p []byte, offset int64) (int, error) {
	n, err := r.ReaderAt.ReadAt(p, offset)
	r.read = append(r.read, p[:n]...)
	return n, err
}

func TestSamplesLoadWithoutThePictures(t *testing.T) {
	file := fileOf(t, smallPage(127, "A"))
	reader := &recordingReader{ReaderAt: bytes.NewReader(file)}
	g, _, err := Read(reader, int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	if sample, err := g.Pages()[0].LoadSample(); err != nil || !slices.Equal(sample.Vector, []float32{127, 1}) || sample.Measures["ink"] != 2 {
		t.Errorf("the sample is %v (%v)", sample, err)
	}
	if len(reader.read) != len(file)-len("thumbnail"+"picture of the ink") {
		t.Errorf("read %q", reader.read)
	}
}

func TestAddRenameAndRemove(t *testing.T) {
	g, _, err := readAll(fileOf(t, smallPage(1, "A"), smallPage(2, "B"), smallPage(3, "A")))
	if err != nil {
		t.Fatal(err)
	}
	writers := func() (all string) {
		for _, page := range g.Pages() {
			all += page.Writer
		}
		return all
	}
	if known, err := g.Add(smallPage(2, "C")); err != nil || known.Writer != "B" || writers() != "ABA" {
		t.Errorf("adding a page again gave %s (%v)", writers(), err)
	}
	if _, err := g.Rename("A", " "); err == nil {
		t.Error("a blank name was taken")
	}
	if renamed, err := g.Rename("A", "C"); err != nil || len(renamed) != 2 || writers() != "CBC" {
		t.Errorf("renaming gave %s (%v)", writers(), err)
	}
	g.Remove(func(page *Page) bool { return page.Writer == "B" })
	if known, err := g.Add(smallPage(2, "D")); known != nil || err != nil || writers() != "CCD" {
		t.Errorf("removing and adding gave %s (%v)", writers(), err)
	}
	if _, err := g.Add(&Page{ID: "../x", Writer: "A"}); err == nil {
		t.Error("an id that is a path was taken")
	}
}

// The value is that of: printf 'ab 2 ' | sha256sum. Galleries rely on its never changing.
func TestAPageIsNamedByItsFileNumberAndEdits(t *testing.T) {
	if got := PageID("ab", 2, ""); got != "220eca1ed03cf81d356e1ae46bc12c45" || got == PageID("ab", 2, "cropped") {
		t.Errorf("the id is %s", got)
	}
}

func TestStoredVectorsAreWithinHalfAStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := Sample{
			Vector:   rapid.SliceOfN(rapid.Float32Range(-1e6, 1e6), 0, 200).Draw(t, "vector"),
			Measures: rapid.MapOf(rapid.StringN(0, 20, 255), rapid.Float32Range(-1e9, 1e9)).Draw(t, "measures"),
		}
		encoded, err := sample.Encode()
		if err != nil {
			t.Fatal(err)
		}
		got, err := DecodeSample(encoded)
		if err != nil || len(got.Vector) != len(sample.Vector) || !maps.Equal(got.Measures, sample.Measures) {
			t.Fatalf("got %v (%v)", got, err)
		}
		for i, want := range sample.Vector {
			block := sample.Vector[i/64*64 : min(len(sample.Vector), i/64*64+64)]
			if step := float64(max(slices.Max(block), -slices.Min(block))) / 127; math.Abs(float64(got.Vector[i]-want)) > 0.501*step+1e-40 {
				t.Fatalf("value %d is %g, and was %g", i, got.Vector[i], want)
			}
		}
	})
	if _, err := (Sample{Vector: []float32{1, float32(math.NaN())}}).Encode(); err == nil {
		t.Error("NaN was stored")
	}
}

func TestBlackAndWhiteInkIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original := raster.NewGray(rapid.IntRange(1, 30).Draw(t, "w"), rapid.IntRange(1, 4).Draw(t, "h"))
		copy(original.Pix, rapid.SliceOfN(rapid.SampledFrom([]uint8{0, 255}), 120, 120).Draw(t, "pixels"))
		page, err := NewPage(original)
		if err != nil {
			t.Fatal(err)
		}
		if ink, err := page.LoadInk(); err != nil || ink.W != original.W || !bytes.Equal(ink.Pix, original.Pix) {
			t.Fatalf("got %v (%v)", ink, err)
		}
	})
}

func TestGreyInkHasEvenLightAndNoThreshold(t *testing.T) {
	original, rng := raster.NewGray(900, 300), rand.New(rand.NewPCG(1, 1))
	for i := range original.Pix {
		light := 120 + i%900/8 + rng.IntN(3)
		if y := i / 900; y >= 148 && y < 154 {
			light /= 2
		}
		original.Pix[i] = uint8(light)
	}
	page, err := NewPage(original)
	if err != nil {
		t.Fatal(err)
	}
	ink, err := page.LoadInk()
	if err != nil {
		t.Fatal(err)
	}
	for _, x := range []int{100, 800} {
		if paper, stroke := ink.At(x, 50), ink.At(x, 151); paper < 240 || stroke < 115 || stroke > 135 {
			t.Errorf("at x = %d the paper is %d and the half-dark stroke %d", x, paper, stroke)
		}
	}
	encoded, _ := page.Thumbnail.Bytes()
	if thumbnail, err := scan.Decode(encoded); err != nil || thumbnail.W != thumbnailSide || bytes.Contains(encoded, []byte("Exif")) {
		t.Errorf("the thumbnail is wrong: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(fileOf(f, smallPage(1, "A"), smallPage(2, "ب")))
	f.Add(Header(MaxPages))
	f.Fuzz(func(t *testing.T, file []byte) {
		g, again, err := readAll(file)
		if err != nil {
			return
		}
		if same, _, err := readAll(again); err != nil || len(same.Pages()) != len(g.Pages()) {
			t.Fatalf("what was read cannot be read again: %v", err)
		}
	})
}

// FuzzDecodeSample reaches what the checksums keep from FuzzRead.
func FuzzDecodeSample(f *testing.F) {
	seed, _ := Sample{Vector: make([]float32, 70), Measures: map[string]float32{"a": 1}}.Encode()
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		if sample, err := DecodeSample(data); err == nil {
			if _, err := sample.Encode(); err != nil || len(sample.Vector) > len(data) {
				t.Fatalf("%d values from %d bytes: %v", len(sample.Vector), len(data), err)
			}
		}
	})
}
