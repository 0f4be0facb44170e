package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/core/raster"
)

func TestHandCommandsKeepTheContract(t *testing.T) {
	t.Chdir(t.TempDir())
	writeHand(t, "set/A/1.png", 1, 1)
	writeHand(t, "set/B/1.png", 2, 2)
	writeHand(t, "a.png", 1, 3)
	writeHand(t, "b.png", 2, 4)
	writePNG(t, "blank.png", raster.NewPaper(600, 400))
	writeFile(t, "notes.png", []byte("not a picture"))
	writeFile(t, "others.csv", []byte("path,writer\nset/B/1.png,B\n"))
	succeed(t, "enroll", "--gallery", "g", "set")

	s := command("identify", "--json", "--top", "1", "--gallery", "g", "b.png", "blank.png", "notes.png", "missing.png", "a.png")
	answers := objects[struct {
		hand.Identification
		Page  int
		Error string
	}](t, s.out)
	if !errors.Is(s.err, errReported) || fields(t, s.out, "path") != "b.png blank.png notes.png missing.png a.png" {
		t.Fatalf("%+v", s)
	}
	for i, want := range []string{"B", "no writing", "not an image", "no such file", "A"} {
		if a := answers[i]; !strings.Contains(a.Error, want) && (len(a.Matches) != 1 || a.Matches[0].Writer != want || a.Page != 1 || a.Verdict == "") {
			t.Errorf("answer %d is %+v, want %s", i, a, want)
		}
	}

	for _, population := range []string{"set", "g", "others.csv"} {
		similarity := func(known string) float32 {
			return objects[hand.Comparison](t, succeed(t, "compare", "--json", "--population", population, "a.png", known))[0].Similarity
		}
		if own, other := similarity("set/A/1.png"), similarity("b.png"); own < other+0.2 {
			t.Errorf("against %s, one hand has %g and two have %g", population, own, other)
		}
	}
	if s := command("compare", "a.png", "blank.png"); !errors.Is(s.err, errReported) || !strings.Contains(s.errs, "blank.png: no writing") || s.out != "" {
		t.Errorf("%+v", s)
	}

	s = command("group", "--json", "a.png", "blank.png", "b.png", "set")
	groups := objects[struct{ Group int }](t, s.out)
	for i, want := range []int{1, 0, 2, 1, 2} {
		if groups[i].Group != want || !errors.Is(s.err, errReported) {
			t.Fatalf("%+v", s)
		}
	}
}
