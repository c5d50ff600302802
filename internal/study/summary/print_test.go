package summary_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
)

func printed(s *summary.Summary) string {
	return strings.Join(strings.Fields(s.Terminal("all.csv")), " ")
}

func TestTheTerminalSaysWhichRowsItShows(t *testing.T) {
	for keys, want := range map[string]string{
		"n: {from: 10, to: 40, step: 1}":      "the 15 rows furthest from their level, the liberal ones first. All 93",
		"mu_2: {from: 0.1, to: 3, step: 0.1}": "Shown: the first 15 rows.",
		"mu_2: {from: 0, to: 3, step: 0.1}": "Shown: the 3 rows with a false-positive rate, " +
			"and the first 12 others.",
		"mu_2: 1":                              "Verdicts: 3 level unknown.",
		"mu_2: [0, 1], imputation: class-mean": "Verdicts: 3 liberal, 3 level not held.",
	} {
		testkit.Says(t, printed(testkit.Run(t, "replicates: 2000, missing: 0.6, "+keys)), want)
	}
}

// Skew in unequal classes moves rejections from one tail to the other, and leaves their sum near the level.
func TestAOneSidedFaultIsPointedOut(t *testing.T) {
	const skewed = "errors: exponential, missing: 0, statistics: naive, replicates: 40000, "
	for keys, want := range map[string]summary.Tail{
		skewed + "n_1: 10, n_2: 90":               summary.UpperTail,
		skewed + "n_1: 90, n_2: 10":               summary.LowerTail,
		skewed + "n: 50":                          summary.NoTail,
		skewed + "n_1: 10, n_2: 90, mu_2: 1":      summary.NoTail,
		"imputation: by-class, statistics: naive": summary.NoTail, // Liberal on both sides.
	} {
		s := testkit.Run(t, keys)
		row := s.Row(0, 0, 0)
		told := strings.Contains(printed(s),
			"A one-sided fault shows in 1 row, and the two-sided verdict misses it in 1.")
		if row.FaultyTail() != want || told != (want != summary.NoTail) {
			t.Errorf("%s: the tail is %q: %s", keys, row.FaultyTail(), printed(s))
		}
		both := row.TailRate(summary.UpperTail).Value + row.TailRate(summary.LowerTail).Value
		testkit.Close(t, "the tails' sum", both, row.Judged.Value, 1e-12)
	}
}

// Conservative zeros are further from the level, in ratio, than any liberal rate can be.
func TestAGridLeadsWithEachMethodsWorstLiberalCell(t *testing.T) {
	s := testkit.Run(t, "imputation: [minimum, half-minimum, pooled, class-mean], mu: 20, n: [20, 50], "+
		"missing: [0.1, 0.3, 0.6], statistics: [naive, eq16, eq27], replicates: 1000")
	want := "The most liberal method is class-mean + naive. At n="
	if text := printed(s); !strings.HasPrefix(text, want) || !strings.HasPrefix(s.Lead(), want) {
		t.Errorf("it starts %s", text[:200])
	}
	lowest, highest := 1.0, 0.0
	for row := range s.Rows() {
		if row.Method() == "class-mean + naive" {
			lowest, highest = min(lowest, row.Judged.Value), max(highest, row.Judged.Value)
		}
	}
	standings := s.Standings().Rows
	testkit.Says(t, strings.Join(standings[0], " | "),
		fmt.Sprintf("class-mean + naive | %#.2g to %#.2g | ", lowest, highest))
	testkit.Says(t, standings[0][3], "missing=0.6")
	if len(standings) != 12 || standings[11][2] != "0 of 6" {
		t.Errorf("the standings are %q", standings)
	}
	worst := s.Worst(s.Len())
	for i, row := range worst {
		if (row.Verdict == measure.Liberal) != (i < s.Counts()[measure.Liberal]) {
			t.Errorf("row %d of the worst is %s", i+1, row.Verdict)
		}
	}
}

func TestAGridOfImputersAloneLeadsWithTheMostLiberal(t *testing.T) {
	s := testkit.Run(t, "replicates: 1000, imputation: [pooled, class-mean], statistics: [naive, two_phase]")
	testkit.Says(t, s.Lead(), "The most liberal method is class-mean + naive. Its false-positive rate is 0.1")
}

func TestOneCellOrNoLiberalRowNeedsNoLead(t *testing.T) {
	for _, keys := range []string{
		"imputation: class-mean", "n: [20, 30], statistics: complete_case", "mu_2: [1, 2]",
	} {
		if lead := testkit.Run(t, "replicates: 1000, "+keys).Lead(); lead != "" {
			t.Errorf("%s: %s", keys, lead)
		}
	}
}
