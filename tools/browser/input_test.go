package browser

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/tools/synth"
)

func inRepository(path string) string {
	abs, _ := filepath.Abs(filepath.Join("..", "..", path))
	return abs
}

func builtSite(t testing.TB) string {
	t.Helper()
	dir := inRepository("dist/site")
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the site is not built: run `make test-browser`")
	}
	return dir
}

// sharedData returns the folder of a set of real pages, or skips the test.
func sharedData(t testing.TB, set string) string {
	t.Helper()
	dir := inRepository("../shared/data/" + set)
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("%s is not there", dir)
	}
	return dir
}

// command runs the built ductus with --json, and decodes each line of its output.
func command[T any](t testing.TB, args ...string) []T {
	t.Helper()
	builtSite(t)
	cmd := exec.CommandContext(t.Context(), inRepository("bin/ductus"), append(args, "--json")...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("ductus %v: %v\n%s%s", args, err, &stderr, out)
	}
	var results []T
	for line := range bytes.Lines(out) {
		var result T
		if err := json.Unmarshal(line, &result); err != nil {
			t.Fatal(err)
		}
		results = append(results, result)
	}
	return results
}

func writeFile(t testing.TB, path string, content []byte) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func sha(t testing.TB, path string) string {
	return fmt.Sprintf("%x", sha256.Sum256(readFile(t, path)))
}

func writePNG(t testing.TB, path string, page *raster.Gray) string {
	t.Helper()
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, page.Image()); err != nil {
		t.Fatal(err)
	}
	return writeFile(t, path, file.Bytes())
}

func syntheticPage(writer, number int) *raster.Gray {
	return synth.NewHand(synth.Latin, uint64(writer+1)).Page(1100, 760, uint64(100*writer+number)).Image
}

// syntheticSet writes DIR/writer-W/W-N.png, and returns DIR and the paths by writer and number.
func syntheticSet(t testing.TB, writers, each int) (dir string, paths [][]string) {
	t.Helper()
	dir, paths = t.TempDir(), make([][]string, writers)
	for w := range writers {
		for n := range each {
			paths[w] = append(paths[w], writePNG(t, filepath.Join(dir, fmt.Sprintf("writer-%d/%[1]d-%d.png", w, n)), syntheticPage(w, n)))
		}
	}
	return dir, paths
}

// photograph returns a page as a phone would save it: a grainy colour JPEG of a given size.
func photograph(t testing.TB, page *raster.Gray, width, height int) []byte {
	t.Helper()
	picture := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420)
	random := rand.New(rand.NewPCG(1, 2))
	for i, v := range page.Resize(width, height).Pix {
		picture.Y[i] = uint8(40 + int(v)*2/3 + i%width*20/width + random.IntN(9))
	}
	for i := range picture.Cb {
		picture.Cb[i], picture.Cr[i] = 120, 134
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 90}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
