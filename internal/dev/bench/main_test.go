//go:build unix

package main

import (
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

func TestARatioPairsEachRoundWithItsOwn(t *testing.T) {
	// The rounds' ratios are 2, 10 and 3. The ratio of the medians would be 4.
	if got := (samples{8, 10, 6}).by(samples{4, 1, 2}).median(); got != 3 {
		t.Errorf("the ratio is %v, want 3", got)
	}
}

func TestATargetIsMissedOnlyWhenEveryRoundMissesIt(t *testing.T) {
	for _, c := range []struct {
		figure samples
		want   target
		missed int
	}{
		{samples{1.2, 1.1, 1.3}, atMost(1), 1},
		{samples{1.2, 0.9, 1.3}, atMost(1), 0},
		{samples{1.2, 1.1, 1.3}, atLeast(1.4), 1},
		{samples{1.2, 1.1, 1.5}, atLeast(1.4), 0},
		{samples{1e9}, none, 0},
	} {
		var b bench
		if b.report("a cost", "", c.figure, c.want); b.missed != c.missed {
			t.Errorf("%v against %s: %d missed, want %d", c.figure, c.want.text, b.missed, c.missed)
		}
	}
}

func TestOnlyTheTableOfTheSameHeadingIsReplaced(t *testing.T) {
	path := testkit.TempFile(t, "page.md", "| A | B |\n| 1 |\n\nText.\n\n| C (x) |\n| 2 |\n| 3 |\n\nMore.\n")
	testkit.Must(t, replaceTable(path, "| C (x) |\n| $4 |\n"))
	if got := testkit.ReadFile(t, path); got != "| A | B |\n| 1 |\n\nText.\n\n| C (x) |\n| $4 |\n\nMore.\n" {
		t.Errorf("the page is %q", got)
	}
	testkit.Refused(t, replaceTable(path, "| D |\n"), "no table headed | D |")
}
