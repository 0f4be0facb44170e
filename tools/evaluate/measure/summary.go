package measure

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// A Summary holds the figures of one recogniser on one test. All are in percent.
type Summary struct {
	Top1  Rate    `json:"top1"`
	Top5  Rate    `json:"top5"`
	Top10 Rate    `json:"top10"`
	MAP   float64 `json:"map"`
	// EER is the equal error rate of accepting a label by its score alone. There is
	// none where every label that was weighed was right, or every one wrong.
	EER     *float64 `json:"eer"`
	Classes []Class  `json:"classes"`
	// Confusions counts the mistakes, commonest first. With the classes' own
	// counts it is the whole confusion matrix.
	Confusions []Confusion `json:"confusions"`
}

// A Class holds the figures of one label against all the others.
type Class struct {
	Label       string  `json:"label"`
	Pages       int     `json:"pages"`
	Right       int     `json:"right"`
	Precision   float64 `json:"precision"`
	Sensitivity float64 `json:"sensitivity"`
	Specificity float64 `json:"specificity"`
}

// A Confusion counts the pages of one label that were given another.
type Confusion struct {
	Truth string `json:"truth"`
	Said  string `json:"said"`
	Count int    `json:"count"`
}

// Summarise measures a recogniser by its answers.
func Summarise(answers []Answer) Summary {
	precision := 0.0
	for _, a := range answers {
		precision += a.Precision
	}
	s := Summary{
		Top1:       Top(answers, 1),
		Top5:       Top(answers, 5),
		Top10:      Top(answers, 10),
		MAP:        100 * share(precision, float64(len(answers))),
		Classes:    classes(answers),
		Confusions: confusions(answers),
	}
	if curve := ErrorCurve(Claims(answers)); curve != nil {
		s.EER = new(100 * equalErrorRate(curve))
	}
	return s
}

// EERText writes the equal error rate for a table.
func (s Summary) EERText() string {
	if s.EER == nil {
		return "–"
	}
	return fmt.Sprintf("%.1f", *s.EER)
}

// Top is the rate of answers with the right label among their first k.
func Top(answers []Answer, k int) Rate {
	count := 0
	for _, a := range answers {
		if rank := a.Rank(); rank > 0 && rank <= k {
			count++
		}
	}
	return NewRate(count, len(answers))
}

func classes(answers []Answer) []Class {
	pages, right, said := map[string]int{}, map[string]int{}, map[string]int{}
	for _, a := range answers {
		pages[a.Truth]++
		if len(a.Ranking) > 0 {
			said[a.Said()]++
		}
		if a.Right() {
			right[a.Truth]++
		}
	}
	all := []Class{}
	for _, label := range slices.Sorted(maps.Keys(pages)) {
		all = append(all, Class{
			Label:       label,
			Pages:       pages[label],
			Right:       right[label],
			Precision:   100 * share(right[label], said[label]),
			Sensitivity: 100 * share(right[label], pages[label]),
			Specificity: 100 * (1 - share(said[label]-right[label], len(answers)-pages[label])),
		})
	}
	return all
}

func confusions(answers []Answer) []Confusion {
	counts := map[[2]string]int{}
	for _, a := range answers {
		if len(a.Ranking) > 0 && !a.Right() {
			counts[[2]string{a.Truth, a.Said()}]++
		}
	}
	all := []Confusion{}
	for pair, count := range counts {
		all = append(all, Confusion{Truth: pair[0], Said: pair[1], Count: count})
	}
	slices.SortFunc(all, func(a, b Confusion) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Truth, b.Truth), cmp.Compare(a.Said, b.Said))
	})
	return all
}
