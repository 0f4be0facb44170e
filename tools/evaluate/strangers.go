package evaluate

import (
	"fmt"
	"slices"

	"github.com/ductus-project/ductus/core/hand"
	"github.com/ductus-project/ductus/tools/corpus"
	"github.com/ductus-project/ductus/tools/evaluate/measure"
)

// strangers enrols every other writer, and questions all. The same writers are
// then cut into small galleries, of which thirteen of each size are searched.
func strangers(s *System, pages []corpus.Page) ([]Figure, error) {
	const allowed, mostGalleries = 0.05, 13
	half, _ := alternateLabels(texts(pages, 1))
	known, questioned := s.describe(half), s.describe(texts(pages, 2))
	var figures []Figure
	for _, size := range []int{len(known), 10, 2, 1} {
		found := searches{known: tally{}, strange: tally{}}
		for _, enrolled := range slices.Collect(slices.Chunk(known, size))[:min(len(known)/size, mostGalleries)] {
			if err := found.run(s, enrolled, questioned); err != nil {
				return nil, err
			}
		}
		if figures == nil {
			named := measure.NamedAmongStrangers(found.knownAnswers, found.strangeAnswers, allowed)
			figures = []Figure{{"named rightly where 5% of strangers are named, %", named.Percent, named.Of}}
		}
		among := fmt.Sprintf("among %d, ", size)
		figures = append(figures,
			found.strange.figure(among+"strangers given a match", hand.Match),
			found.known.figure(among+"known writers given their match", hand.Match),
			found.known.figure(among+"known writers given another's match", misnamed),
			found.known.figure(among+"known writers given none", hand.None))
	}
	return figures, nil
}

// misnamed stands in a tally for a match with the wrong writer.
const misnamed hand.Verdict = "misnamed"

// searches gathers what identify says of enrolled writers, and of strangers.
type searches struct {
	known, strange               tally
	knownAnswers, strangeAnswers []measure.Answer
}

func (found *searches) run(s *System, enrolled, questioned []described) error {
	known, err := knownPages(enrolled)
	if err != nil {
		return err
	}
	index, err := s.recogniser.NewIndex(known)
	if err != nil {
		return err
	}
	for _, page := range questioned {
		answer, verdict := measure.Answer{Truth: page.Label}, hand.Unsure
		if page.err == nil {
			said := index.Identify(page.sample, 1)
			answer.Ranking, verdict = ranking(said), said.Verdict
		}
		if !slices.ContainsFunc(enrolled, func(k described) bool { return k.Label == page.Label }) {
			found.strange[verdict]++
			found.strangeAnswers = append(found.strangeAnswers, answer)
			continue
		}
		if verdict == hand.Match && !answer.Right() {
			verdict = misnamed
		}
		found.known[verdict]++
		found.knownAnswers = append(found.knownAnswers, answer)
	}
	return nil
}
