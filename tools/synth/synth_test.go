package synth

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/ductus-project/ductus/core/raster"
)

func TestPagesFollowFromTheirSeeds(t *testing.T) {
	page := func(hand, seed uint64) []uint8 { return NewHand(Arabic, hand).Page(600, 300, seed).Image.Pix }
	if !bytes.Equal(page(1, 1), page(1, 1)) {
		t.Error("the same seeds gave two pages")
	}
	if bytes.Equal(page(1, 1), page(1, 2)) || bytes.Equal(page(1, 1), page(3, 1)) {
		t.Error("another seed gave the same page")
	}
}

func TestWordBoxesHoldAllTheInkInReadingOrder(t *testing.T) {
	for _, script := range []Script{Arabic, Latin} {
		for seed := range uint64(3) {
			page := NewHand(script, seed).Page(900, 500, 0)
			if len(page.Lines) < 2 {
				t.Fatalf("script %d: %d lines", script, len(page.Lines))
			}
			for _, line := range page.Lines {
				for i, word := range line.Words {
					if i > 0 && float32(word.Box.Min.X-line.Words[i-1].Box.Min.X)*scripts[script].forward <= 0 {
						t.Errorf("script %d: %q is out of order", script, word.Text)
					}
					box := word.Box.Intersect(page.Image.Bounds())
					for y := box.Min.Y; y < box.Max.Y; y++ {
						page.Image.Paint([]raster.Run{{Y: int32(y), Left: int32(box.Min.X), Right: int32(box.Max.X)}}, raster.Paper)
					}
				}
			}
			if left := page.Image.InkBounds(); !left.Empty() {
				t.Errorf("script %d: ink outside the boxes at %v", script, left)
			}
		}
	}
}

func TestJoinedLettersAreOneStroke(t *testing.T) {
	for seed := range uint64(20) {
		if pieces := len(NewHand(Arabic, seed).Image("سلمى", 0).Components()); pieces != 1 {
			t.Errorf("hand %d wrote four joined letters in %d pieces", seed, pieces)
		}
	}
}

func TestDotsLieOnTheirOwnSide(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(20) {
		hand := NewHand(Arabic, seed)
		for text, side := range map[string]float32{"ب": 1, "ت": -1} {
			l := &hand.font.shape([]rune(text))[0]
			if below := hand.mark(l, rng).Bounds().Centre().Y - l.body.Bounds().Centre().Y; below*side <= 0 {
				t.Errorf("hand %d put the dots of %s %.2f below its middle", seed, text, below)
			}
		}
	}
}

func TestAFontWithoutTheScriptIsRefused(t *testing.T) {
	if _, err := ParseFont(playpenLatin, Arabic); err == nil {
		t.Error("a Latin font was taken for Arabic")
	}
}
