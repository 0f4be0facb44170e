package word

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ductus-project/ductus/core/kernel"
)

// fewLetters returns random logits in which only the blank and ب, ت and س count.
func fewLetters(steps int, seed uint64) kernel.Matrix {
	rng := rand.New(rand.NewPCG(seed, 0))
	logits := kernel.Matrix{Rows: steps, Cols: Classes, Data: slices.Repeat([]float32{-40}, steps*Classes)}
	for t := range steps {
		for _, c := range append(classesOf("بتس"), blank) {
			logits.Row(t)[c] = float32(rng.NormFloat64())
		}
	}
	return logits
}

// everySpelling adds up the chance of each spelling by walking every path.
func everySpelling(chances kernel.Matrix) map[string]float64 {
	total := map[string]float64{}
	var walk func(t int, last class, text string, chance float64)
	walk = func(t int, last class, text string, chance float64) {
		if t == chances.Rows {
			total[text] += chance
			return
		}
		for _, c := range append(classesOf("بتس"), blank) {
			longer := text
			if c != blank && c != last {
				longer += string(alphabet[c])
			}
			walk(t+1, c, longer, chance*float64(chances.Row(t)[c]))
		}
	}
	walk(0, blank, "", 1)
	return total
}

func TestLossIsTheSumOverAllPaths(t *testing.T) {
	logits := fewLetters(6, 1)
	for text, chance := range everySpelling(softmax(logits)) {
		got := ctcLoss(logits, classesOf(text), make([]float32, len(logits.Data)))
		if want := -math.Log(chance); math.Abs(got-want) > 1e-5 {
			t.Errorf("%q: loss %v, want %v", text, got, want)
		}
	}
}

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	logits, spelling := fewLetters(7, 2), classesOf("بستت")
	gradient, unused := make([]float32, len(logits.Data)), make([]float32, len(logits.Data))
	ctcLoss(logits, spelling, gradient)
	for i, v := range logits.Data {
		logits.Data[i] = v + 0.01
		above := ctcLoss(logits, spelling, unused)
		logits.Data[i] = v - 0.01
		below := ctcLoss(logits, spelling, unused)
		logits.Data[i] = v
		if want := (above - below) / 0.02; math.Abs(float64(gradient[i])-want) > 1e-3 {
			t.Errorf("logit %d: slope %v, want %v", i, gradient[i], want)
		}
	}
}

func TestASpellingTooLongTeachesNothing(t *testing.T) {
	logits := fewLetters(2, 3)
	gradient := make([]float32, len(logits.Data))
	if loss := ctcLoss(logits, classesOf("بب"), gradient); loss != 0 || slices.Max(gradient) != 0 {
		t.Errorf("loss %v, steepest slope %v", loss, slices.Max(gradient))
	}
}

func TestSearchFindsTheLikeliestEntries(t *testing.T) {
	entries := []string{"ب", "بب", "بت", "بتس", "بتست", "س", "سب", "سبت", "ست", "تب", "تسب", "تت"}
	lexicon, err := NewLexicon(entries)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(20) {
		chances := softmax(fewLetters(6, seed))
		truth := everySpelling(chances)
		want := slices.SortedFunc(slices.Values(entries), func(a, b string) int { return int(math.Copysign(1, truth[b]-truth[a])) })
		found := lexicon.tree.language().search(evidenceOf(chances), 4)
		if len(found) != 4 {
			t.Fatalf("seed %d: %d spellings", seed, len(found))
		}
		for i, s := range found {
			if textOf(s.classes()) != want[i] || math.Abs(s.whole/truth[want[i]]-1) > 1e-6 {
				t.Errorf("seed %d, place %d: %s at %v, want %s at %v", seed, i, textOf(s.classes()), s.whole, want[i], truth[want[i]])
			}
		}
	}
}
