package main

import (
	"math"
	"testing"

	"github.com/ductus-project/ductus/core/word"
)

// trialsAt returns ten trials of one candidate with that score, of which some are right.
func trialsAt(score float64, right int) (trials []trial) {
	for i := range 10 {
		list := word.Shortlist{Candidates: []word.Candidate{{Score: score}}, Choices: 1}
		if trials = append(trials, trial{list, 0, true}); i >= right {
			trials[i].right, trials[i].allowed = -1, false
		}
	}
	return trials
}

func TestFittedConfidencesAreTheSharesThatAreRight(t *testing.T) {
	good, poor := trialsAt(-1, 9), trialsAt(-6, 2)
	trials := append(good[:10:10], poor...)
	odds, err := fitOdds(trials)
	if err != nil {
		t.Fatal(err)
	}
	for want, list := range map[float64]word.Shortlist{0.9: good[0].Shortlist, 0.2: poor[0].Shortlist} {
		if each, _ := odds.Confidences(list); math.Abs(each[0]-want) > 0.03 {
			t.Errorf("the confidence is %.3f, want %v", each[0], want)
		}
	}
	// Of the eleven trials that are allowed, the two poor ones are the lowest fifth.
	if got := refusing(0.2, odds, trials); math.Abs(got-0.9) > 0.03 {
		t.Errorf("the threshold is %.3f, want 0.9", got)
	}
}
