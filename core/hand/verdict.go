package hand

// Verdict is an answer that a person can act on.
type Verdict string

// The verdicts of Identify are Match, Unsure and None. Those of Compare are Same, Unsure and Different.
const (
	Match     Verdict = "match"
	None      Verdict = "none"
	Same      Verdict = "same"
	Different Verdict = "different"
	Unsure    Verdict = "unsure"
)

// Reason is a code for something that limits a verdict.
type Reason string

// The reasons.
const (
	LittleWriting Reason = "little-writing"
	Print         Reason = "print"
	TwoHands      Reason = "two-hands"
	Unfamiliar    Reason = "unfamiliar"
	CloseRival    Reason = "close-rival"
	Uncalibrated  Reason = "uncalibrated"
)

// Advice says what a reason means, and what to do about it.
func (r Reason) Advice() string {
	return map[Reason]string{
		LittleWriting: "there is too little writing: give two full lines or more",
		Print:         "the page looks like print, not handwriting",
		TwoHands:      "the page seems to hold two hands: crop it to one",
		Unfamiliar:    "the writing is unlike any population at hand: add pages of this kind in other hands",
		CloseRival:    "another known writer fits almost as well",
		Uncalibrated:  "this model ranks writers, but has no calibration for a verdict",
	}[r]
}

// Rates says how often Compare was right and wrong, in percent, on pairs of pages
// in the same hand and on pairs in different hands. The rest were unsure.
type Rates struct{ SameRight, SameWrong, DifferentRight, DifferentWrong float64 }

// Measured has the rates of the shipped model in `ductus eval --benchmark pairs`,
// for shells to show beside a verdict.
var Measured = Rates{SameRight: 98.9, SameWrong: 0, DifferentRight: 78.1, DifferentWrong: 0.2}
