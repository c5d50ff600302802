//go:build unix

package main

import (
	"slices"
	"testing"
)

func TestARatioPairsEachRoundWithItsOwn(t *testing.T) {
	// The rounds' ratios are 2, 10 and 3. The ratio of the medians would be 4.
	if got := (samples{8, 10, 6}).over(samples{4, 1, 2}); got != 3 {
		t.Errorf("the ratio is %v, want 3", got)
	}
}

func TestOneLuckyRoundDoesNotHideALoss(t *testing.T) {
	released := slices.Repeat(samples{1}, rounds)
	for fasterRounds, wantMissed := range []int{1, 1, 0} {
		ours := slices.Concat(slices.Repeat(samples{1.2}, rounds-fasterRounds), slices.Repeat(samples{0.9}, fasterRounds))
		var b bench
		b.noWorse("a cost", ours, released)
		if b.missed != wantMissed {
			t.Errorf("with %d faster rounds, %d missed; want %d", fasterRounds, b.missed, wantMissed)
		}
	}
}
