package evaluate

import (
	"fmt"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/tools/corpus"
)

func TestPairsInOneHandWeighAsMuchAsThoseInTwo(t *testing.T) {
	figures := pairTally{
		one: tally{hand.Same: 8, hand.Unsure: 1, hand.Different: 1},
		two: tally{hand.Different: 900, hand.Unsure: 80, hand.Same: 20},
	}.balanced()
	if right, wrong := figures[0], figures[1]; right.Value != 85 || wrong.Value != 6 || right.Of != 1010 {
		t.Errorf("right = %v and wrong = %v, want 85 and 6 of 1010", right, wrong)
	}
}

// twoTexts makes two pages for each of twenty writers, who each have a pixel of their own.
func twoTexts() (pages []corpus.Page) {
	for writer := range 20 {
		for text := range 2 {
			pixels := make([]uint8, 20)
			pixels[writer] = uint8(200 + text)
			pages = append(pages, page(strconv.Itoa(10+writer), "", pixels...))
			pages[len(pages)-1].Path = fmt.Sprintf("%d_%d.png", writer, text+1)
		}
	}
	return pages
}

func TestTrialsCountEveryPairAndDescribeEachPageOnce(t *testing.T) {
	var calls atomic.Int32
	s, pages := system("pixels", &calls), twoTexts()
	for name, c := range map[string]struct {
		judge func(*System, []corpus.Page) ([]Figure, error)
		of    []int
	}{
		"pairs":      {pairsOf(english), []int{400, 400, 20, 20, 380, 380}},
		"all pairs":  {allPairs, []int{780, 780, 20}},
		"unfamiliar": {unfamiliar, []int{760, 20, 20, 360}},
		"strangers":  {strangers, []int{10, 10, 10}},
		"group":      {groupAll, []int{40}},
	} {
		figures := must(s.Judge(Trial{name, pages, c.judge})).Figures
		for i, want := range c.of {
			if figures[i].Of != want {
				t.Errorf("%s: %+v, want it of %d", name, figures[i], want)
			}
		}
		if name == "strangers" && figures[0].Value != 100 {
			t.Errorf("of writers who are nothing alike: %+v", figures[0])
		}
	}
	if int(calls.Load()) != len(pages) {
		t.Errorf("%d pages were described %d times", len(pages), calls.Load())
	}
}
