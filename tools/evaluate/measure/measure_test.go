package measure

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-6) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

// answered gives one answer a letter of truths, naming the letter of said.
func answered(truths, said string) []Answer {
	var answers []Answer
	for i := range truths {
		answers = append(answers, NewAnswer(truths[i:i+1], []Candidate{{said[i : i+1], 1}}))
	}
	return answers
}

func TestRateAgreesWithSciPyWilson(t *testing.T) {
	for _, c := range []struct {
		count, of int
		low, high float64
	}{{81, 263, 25.528851988, 36.620957698}, {153, 153, 97.550737637, 100}, {0, 20, 0, 16.112515805}} {
		r := NewRate(c.count, c.of)
		near(t, "low", r.Low, c.low)
		near(t, "high", r.High, c.high)
	}
}

func TestAveragePrecisionAgreesWithScikitLearn(t *testing.T) {
	found := []Candidate{{"a", .4}, {"b", .8}, {"a", .7}, {"c", .6}, {"b", .5}, {"a", .9}}
	near(t, "average precision", AveragePrecision("a", found), 0.722222222)
}

func TestClassesAgreeWithScikitLearn(t *testing.T) {
	s := Summarise(answered("aaabbc", "aabbaa"))
	for i, want := range [][3]float64{{50, 200. / 3, 100. / 3}, {50, 50, 75}, {0, 0, 100}} {
		near(t, "precision", s.Classes[i].Precision, want[0])
		near(t, "sensitivity", s.Classes[i].Sensitivity, want[1])
		near(t, "specificity", s.Classes[i].Specificity, want[2])
	}
	if want := []Confusion{{"a", "b", 1}, {"b", "a", 1}, {"c", "a", 1}}; !slices.Equal(s.Confusions, want) {
		t.Errorf("confusions = %v, want %v", s.Confusions, want)
	}
}

func TestRefusalsAndTiesEarnNothing(t *testing.T) {
	answers := []Answer{NewAnswer("a", nil)}
	for _, truth := range []string{"a", "b", "c"} {
		answers = append(answers, NewAnswer(truth, []Candidate{{"a", 0}, {"b", 0}, {"c", 0}}))
	}
	s := Summarise(answers)
	near(t, "top 1", s.Top1.Percent, 25)
	near(t, "top 5", s.Top5.Percent, 75)
	near(t, "equal error rate", *s.EER, 50)
	if s := Summarise(answered("aa", "bb")); s.EER != nil {
		t.Errorf("a system that knows none of the labels has an equal error rate of %v", *s.EER)
	}
}

func TestEqualErrorRate(t *testing.T) {
	near(t, "apart", equalErrorRate(ErrorCurve([]float64{3, 4}, []float64{1, 2})), 0)
	near(t, "reversed", equalErrorRate(ErrorCurve([]float64{1, 2}, []float64{3, 4})), 1)
	near(t, "one of four", equalErrorRate(ErrorCurve([]float64{2.5, 5, 6, 7}, []float64{0, 1, 2, 3})), 0.25)
}

func TestAreaUnderErrorCurveIsTheShareOfPairsOutOfOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scores := rapid.SliceOfN(rapid.SampledFrom([]float64{-1, 0, 1, 2, 3, 4}), 1, 20)
		genuine, impostor := scores.Draw(t, "genuine"), scores.Draw(t, "impostor")
		want := 0.0
		for _, g := range genuine {
			for _, i := range impostor {
				if i > g {
					want++
				} else if i == g {
					want += 0.5
				}
			}
		}
		want /= float64(len(genuine) * len(impostor))
		curve, area := ErrorCurve(genuine, impostor), 0.0
		for i, e := range curve[1:] {
			area += (curve[i].FalseAccept - e.FalseAccept) * (curve[i].FalseReject + e.FalseReject) / 2
		}
		if math.Abs(area-want) > 1e-9 {
			t.Fatalf("area = %v, want %v", area, want)
		}
	})
}

func TestANOVAAgreesWithSciPy(t *testing.T) {
	rates := [][]float64{{90, 70, 100, 50, 80}, {85, 72, 90, 40, 60}, {60, 65, 95, 45, 50}}
	near(t, "p of two, as ttest_rel", AnalyseVariance(rates[:2]).P, 0.075258552)
	near(t, "F of three, by least squares", AnalyseVariance(rates).F, 4.174895603)
	near(t, "p of three", AnalyseVariance(rates).P, 0.057320650)
	near(t, "p of equals", AnalyseVariance([][]float64{rates[0], rates[0]}).P, 1)
}

func TestPairsAgreeWithSciPyBinomialTest(t *testing.T) {
	const truths = "aaaaaaaaaaaa"
	first, second := answered(truths, "aaaaaaaaaabb"), answered(truths, "abbbbbbbbbaa")
	pairs := ComparePairs([][]Answer{first, second, first})
	if pairs[0].OnlyA != 9 || pairs[0].OnlyB != 2 {
		t.Errorf("first pair = %+v, want 9 against 2", pairs[0])
	}
	near(t, "p", pairs[0].P, 0.0654296875)
	near(t, "Holm's p", pairs[2].Holm, 3*0.0654296875)
	near(t, "p of equals", pairs[1].P, 1)
}

func TestNamedAmongStrangers(t *testing.T) {
	var strangers []Answer
	for score := range 40 {
		strangers = append(strangers, NewAnswer("?", []Candidate{{"a", float64(score)}}))
	}
	// Two of forty may be named, those at 38 and 39, so a name needs more than 37.
	known := []Answer{
		NewAnswer("a", []Candidate{{"a", 37.5}}), NewAnswer("a", []Candidate{{"a", 37}}),
		NewAnswer("b", []Candidate{{"a", 99}}), NewAnswer("a", nil),
	}
	near(t, "named", NamedAmongStrangers(known, strangers, 0.05).Percent, 25)
}

func TestPairwiseF1(t *testing.T) {
	labels := []string{"a", "a", "a", "b", "b"}
	near(t, "renumbered", PairwiseF1(labels, []int{7, 7, 7, 2, 2}), 1)
	near(t, "2 right of 4 found and 4 true", PairwiseF1(labels, []int{1, 1, 2, 2, 2}), 0.5)
	near(t, "all apart", PairwiseF1(labels, []int{1, 2, 3, 4, 5}), 0)
}
