package wordset

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryFourthTextFromTheSecondIsUnseen(t *testing.T) {
	var words []Written
	for _, text := range strings.Fields("g f e d c b a b f") {
		words = append(words, Written{Text: text})
	}
	if got := Unseen(Texts(words)); !slices.Equal(got, []string{"b", "f"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheDictionaryIsSortedIntoItsParts(t *testing.T) {
	var m Material
	m.readDictionary("4\nقبل\nstopwords.dic\nفي/12\nو\nnames.dic\r\nكتاب/3\tnote\nباب\nباب/4\nverb.huns.dic\nكَتب\nقرأ")
	if !slices.Equal(m.Particles, []string{"في"}) || !slices.Equal(m.Nouns, []string{"باب", "كتاب"}) || !slices.Equal(m.Verbs, []string{"قرأ"}) {
		t.Errorf("got %q, %q and %q", m.Particles, m.Nouns, m.Verbs)
	}
}
