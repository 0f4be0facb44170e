package corpus

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/dataset"
)

func TestPagesAreKnownByTheirContent(t *testing.T) {
	dir := t.TempDir()
	picture := func(width int) []byte {
		var file bytes.Buffer
		if err := png.Encode(&file, raster.NewPaper(width, 5).Image()); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	for name, content := range map[string][]byte{
		"a.png": picture(7), "copy.png": picture(7), "b.png": picture(8), "broken.png": []byte("no image"),
		"a.txt":      []byte("truth"),
		"labels.csv": []byte("path,writer,notes\na.png,A,a.txt\ncopy.png,A,\nb.png,B,\nbroken.png,B,\n"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, set := range []string{dir, filepath.Join(dir, "labels.csv")} {
		pages, err := Read([]string{set}, dataset.Options{})
		if err != nil || len(pages) != 4 {
			t.Fatalf("got %d pages and %v, want 4", len(pages), err)
		}
		if pages[0].Key != pages[1].Key || pages[0].Key == pages[2].Key || pages[3].Key != "" {
			t.Errorf("keys = %q, %q, %q, %q", pages[0].Key, pages[1].Key, pages[2].Key, pages[3].Key)
		}
		if pixels, err := pages[2].Load(); err != nil || pixels.W != 8 {
			t.Errorf("b.png loads as %v, %v", pixels, err)
		}
		if _, err := pages[3].Load(); err == nil {
			t.Error("broken.png loads")
		}
		if truth, err := pages[0].Truth("notes"); string(truth) != "truth" {
			t.Errorf("truth = %q, %v", truth, err)
		}
	}
}
