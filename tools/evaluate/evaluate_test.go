package evaluate

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/stage"
	"github.com/ductus-project/ductus/tools/corpus"
)

// page makes a page of one row of pixels.
func page(label, writer string, pixels ...uint8) corpus.Page {
	p := corpus.Page{Columns: map[string]string{"writer": writer}}
	p.Label, p.Key = label, string(pixels)
	p.Load = func() (*raster.Gray, error) { return &raster.Gray{W: len(pixels), H: 1, Pix: pixels}, nil }
	return p
}

// pixels takes an image's pixels for its vector, and counts its calls.
type pixels struct{ calls *atomic.Int32 }

func (s *pixels) Apply(m stage.Image) (stage.Vector, error) {
	s.calls.Add(1)
	var v stage.Vector
	for _, level := range m.Pix {
		v = append(v, float32(level))
	}
	return v, nil
}

// rote is right about the very pages that it was fitted on, and wrong about all others.
type rote struct {
	classes map[float32]int
	labels  int
}

func (s *rote) Fit(data *stage.Data) error {
	s.classes, s.labels = map[float32]int{}, len(data.Labels)
	return data.Each(func(sample stage.Sample) error {
		s.classes[sample.Value.(stage.Vector)[0]] = sample.Class
		return nil
	})
}

func (s *rote) Apply(v stage.Vector) (stage.Scores, error) {
	class, ok := s.classes[v[0]]
	if !ok {
		return nil, errors.New("never seen")
	}
	scores := make(stage.Scores, s.labels)
	scores[class] = 1
	return scores, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func system(recipe string, calls *atomic.Int32) *System {
	stages := []stage.Definition{stage.Define("pixels", "", &pixels{calls}), stage.Define("rote", "", &rote{})}
	return must(FromRecipe("test", must(model.New("test", must(model.ParseRecipe([]byte(recipe))), stages))))
}

func TestNothingIsFittedOnTestPages(t *testing.T) {
	var pages []corpus.Page
	for i := range 6 {
		pages = append(pages, page(strconv.Itoa(i%2), strconv.Itoa(i/2), uint8(i)))
	}
	pages = append(pages, pages...) // copies must not leak either
	for _, test := range []Test{
		must(Split("split", pages[:3], pages)),
		must(Folds("grouped", pages, 3, "writer", 1)),
		must(Folds("dealt", pages, 3, "", 1)),
		must(LeaveOneOut("alone", pages)),
	} {
		r := must(system("pixels\nrote", new(atomic.Int32)).Run(test))
		if want := map[bool]int{true: 3, false: 6}[test.Name == "split"]; r.Top1.Count != 0 || r.Top1.Of != want {
			t.Errorf("%s: learning by rote gets %d of %d right, want 0 of %d", test.Name, r.Top1.Count, r.Top1.Of, want)
		}
	}
}

func TestFoldsKeepWritersTogetherAndQuestionEachPageOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		k, seed := rapid.IntRange(2, 4).Draw(t, "k"), rapid.Uint64().Draw(t, "seed")
		var pages []corpus.Page
		for i, writer := range append(rapid.SliceOfN(rapid.IntRange(0, 9), 0, 40).Draw(t, "writers"), 0, 1, 2, 3) {
			pages = append(pages, page("word", strconv.Itoa(writer), uint8(i)))
		}
		test, asked := must(Folds("", pages, k, "writer", seed)), 0
		if again := must(Folds("", pages, k, "writer", seed)); !slices.Equal(again.round, test.round) {
			t.Fatal("one seed gave two divisions")
		}
		for round := range k {
			known, questioned := test.divide(round)
			for _, q := range questioned {
				if slices.ContainsFunc(known, func(p corpus.Page) bool { return p.Columns["writer"] == q.Columns["writer"] }) {
					t.Fatalf("writer %s is known and questioned in round %d", q.Columns["writer"], round)
				}
			}
			if asked += len(questioned); len(questioned) == 0 {
				t.Fatalf("round %d is empty", round)
			}
		}
		if asked != len(pages) {
			t.Fatalf("%d questions for %d pages", asked, len(pages))
		}
	})
}

func TestFoldsByTheLabelItselfKeepEveryLabelKnown(t *testing.T) {
	test := must(Folds("", []corpus.Page{page("a", "a", 1), page("a", "a", 2), page("b", "b", 3), page("b", "b", 4), page("c", "c", 5)}, 2, "writer", 1))
	for round := range 2 {
		if known, questioned := test.divide(round); len(indexBy(known, label)) != 3 || len(questioned) != 2 {
			t.Errorf("round %d knows %d labels and questions %d pages, want 3 and 2", round, len(indexBy(known, label)), len(questioned))
		}
	}
}

func TestVectorsSearchTheKnownPages(t *testing.T) {
	broken := corpus.Page{Path: "broken"}
	broken.Label, broken.Load = "a", func() (*raster.Gray, error) { return nil, errors.New("no image") }
	pages := []corpus.Page{
		broken, page("a", "", 9, 1, 0, 0), page("a", "", 9, 2, 0, 0), page("b", "", 0, 9, 1, 0), page("b", "", 0, 9, 2, 0),
		page("c", "", 0, 0, 0, 9),
	}
	for _, cosine := range []bool{false, true} {
		var calls atomic.Int32
		s := system("pixels", &calls)
		s.Cosine = cosine
		r := must(s.Run(must(LeaveOneOut("", pages))))
		if r.Top1.Count != 4 || r.Top1.Of != 5 || r.MAP != 80 || len(r.Refused) != 1 {
			t.Errorf("cosine %v: top-1 %+v, mAP %v, refused %v; want 4 of 5, 80 and one", cosine, r.Top1, r.MAP, r.Refused)
		}
		before := calls.Load()
		r = must(s.Run(must(firstAgainstOthers("", pages[1:]))))
		if r.Top1.Count != 2 || r.Top1.Of != 2 || calls.Load() != before {
			t.Errorf("cosine %v: top-1 %+v with %d pages described again, want 2 of 2 with none", cosine, r.Top1, calls.Load()-before)
		}
	}
}

const publicSets = "../../../shared/data"

func TestBenchmarksHaveTheirSizes(t *testing.T) {
	if _, err := os.Stat(publicSets); err != nil {
		t.Skip("the public sets are not at", publicSets)
	}
	// The counts follow from those in each set's own description.
	for name, want := range map[string][2]int{
		"photo": {263, 263}, "cross-script": {526, 526}, "iam": {216, 258}, "khatt": {231, 155},
		"manuscripts": {60, 120}, "ears": {600, 400},
	} {
		known, questioned := must(Data(publicSets).Benchmark(name)).divide(0)
		if got := [2]int{len(known), len(questioned)}; got != want {
			t.Errorf("%s knows and questions %v pages, want %v", name, got, want)
		}
	}
}
