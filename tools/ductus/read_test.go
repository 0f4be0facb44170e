package main

import (
	"path/filepath"
	"testing"

	"github.com/ductus-project/ductus/core/word"
	"github.com/ductus-project/ductus/tools/synth"
)

func TestReadGivesAnEntryOrAnAmount(t *testing.T) {
	picture, lexicon := filepath.Join(t.TempDir(), "word.png"), filepath.Join(t.TempDir(), "words.txt")
	writePNG(t, picture, synth.NewHand(synth.Arabic, 1).Image("ثلاثون", 0))
	writeFile(t, lexicon, []byte("\ufeffعشرون\r\n\r\nثَلاثون\r\n"))

	listed := objects[word.Result](t, succeed(t, "read", "--json", "--lexicon", lexicon, picture))[0]
	if listed.Verdict != word.Match || len(listed.Readings) != 2 || listed.Readings[0].Text != "ثَلاثون" {
		t.Errorf("against the lexicon: %+v", listed)
	}
	sum := objects[word.Result](t, succeed(t, "read", "--json", "--amount", "--top", "1", picture))[0]
	if len(sum.Readings) != 1 || sum.Readings[0].Amount != 30 {
		t.Errorf("as an amount: %+v", sum)
	}
}
