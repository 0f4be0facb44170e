package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The files of testdata/format-1 were made from synthetic pages by the first release.
// They are never made again: every later release must open them as they are.
const (
	formatOneModel   = "testdata/format-1/model.safetensors"
	formatOneGallery = "testdata/format-1/gallery.ductus"
	formatOneWriters = "Clerk A, كاتب ب, Clerk C"
)

// bestNames runs a command on the questioned pages, and gives the first name for each.
func bestNames(t *testing.T, args ...string) (names, remarks string) {
	t.Helper()
	pages, _ := filepath.Glob("testdata/format-1/questioned-*.png")
	s := command(append(append(args, "--json"), pages...)...)
	if s.err != nil {
		t.Fatalf("ductus %q: %+v", args, s)
	}
	var best []string
	for line := range strings.Lines(s.out) {
		var answer struct {
			Matches, Labels []struct{ Writer, Label string }
		}
		if err := json.Unmarshal([]byte(line), &answer); err != nil {
			t.Fatal(err)
		}
		first := append(answer.Matches, answer.Labels...)[0]
		best = append(best, first.Writer+first.Label)
	}
	return strings.Join(best, ", "), s.errs
}

func TestFormatOneStillOpens(t *testing.T) {
	if got, _ := bestNames(t, "predict", "--model", formatOneModel); got != formatOneWriters {
		t.Errorf("the model names %s", got)
	}
	if got, remarks := bestNames(t, "identify", "--gallery", formatOneGallery, "--model", formatOneModel); got != formatOneWriters || remarks != "" {
		t.Errorf("the stored vectors name %s: %s", got, remarks)
	}
	if table := succeed(t, "gallery", "list", "--csv", "--gallery", formatOneGallery); !strings.Contains(table, `,Clerk A,0-0.png,1,"Box 1, f. 2r"`) {
		t.Errorf("the pages are\n%s", table)
	}
}

func TestAGalleryOfAnotherModelIsDescribedAgain(t *testing.T) {
	original, err := os.ReadFile(formatOneGallery)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "g")
	writeFile(t, path, original)
	got, remarks := bestNames(t, "identify", "--gallery", path)
	if after, _ := os.ReadFile(path); got != formatOneWriters || !strings.Contains(remarks, "6 pages again") || string(after) != string(original) {
		t.Errorf("the shipped model names %s, or changed the gallery: %s", got, remarks)
	}
	succeed(t, "gallery", "update", "--gallery", path)
	if got, remarks := bestNames(t, "identify", "--gallery", path); got != formatOneWriters || remarks != "" {
		t.Errorf("after the update it names %s: %s", got, remarks)
	}
}

func TestNewerFormatsAreRefusedByName(t *testing.T) {
	for fixture, c := range map[string]struct{ one, two, verb string }{
		formatOneGallery: {"\x1a\x01\x00\x00\x00", "\x1a\x02\x00\x00\x00", "gallery list --gallery"},
		formatOneModel:   {`"ductus.format":"1"`, `"ductus.format":"2"`, "inspect"},
	} {
		file, err := os.ReadFile(fixture)
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), "newer")
		writeFile(t, path, []byte(strings.Replace(string(file), c.one, c.two, 1)))
		if s := command(append(strings.Fields(c.verb), path)...); s.err == nil || !strings.Contains(s.err.Error(), "format 2") {
			t.Errorf("%s: %+v", fixture, s)
		}
	}
}
