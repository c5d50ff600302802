package report_test

import (
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/render/report"
)

func reportOf(t *testing.T, keys string) string {
	return testkit.Written(t, report.OfRun(testkit.Run(t, keys), nil, report.Origin{}).WriteHTML)
}

func TestAReportOpensWithTheWorstCellAndTheKeyThatMatters(t *testing.T) {
	html := reportOf(t, "n: [20, 50, 100], missing: 0.6, imputation: [pooled, by-class], statistics: naive, "+
		"replicates: 4000")
	opening, rest, _ := strings.Cut(html, "<h2>")
	testkit.Says(t, opening, `<div class="lead"><p>The most liberal method is by-class`)
	testkit.Says(t, opening, "changes most with imputation: from 0 of 3 rows (pooled) to 3 of 3 rows (by-class).",
		`href="summary.csv"`)
	if !strings.HasPrefix(rest, "Each method over the grid") || strings.Contains(rest, "Warnings") {
		t.Errorf("the sections are %.500s", rest)
	}
}

func TestAReportNamesTheOnlyValuesWithAFault(t *testing.T) {
	html := reportOf(t, "imputation: [known, by-class, pooled, class-mean], statistics: naive, replicates: 4000")
	testkit.Says(t, html, "Rows are liberal only where imputation is by-class or class-mean.")
}

func TestAListingSaysHowItsRowsAreOrdered(t *testing.T) {
	for keys, want := range map[string]string{
		"mu_2: 0":      "from its level, the liberal ones first.",
		"mu_2: 1":      "Rows are in the order of summary.csv.",
		"mu_2: [0, 1]": "the liberal ones first, and those with no false-positive rate last.",
	} {
		testkit.Says(t, reportOf(t, "n: {from: 10, to: 80, step: 1}, replicates: 100, "+keys), want)
	}
}

func TestAReportPointsOutAnIntervalThatCoversTooSeldom(t *testing.T) {
	const keys = "mu_2: [0, 0.5, 1], missing: 0.5, imputation: mean, noise: false, replicates: 4000, statistics: "
	testkit.Says(t, reportOf(t, keys+"[naive, two_phase]"), "In 2 rows with μ₁ ≠ μ₂",
		"In cell 3 (mu_2=1), naive, its coverage")
	if strings.Contains(reportOf(t, keys+"two_phase"), "too seldom") {
		t.Error("a sound interval is faulted")
	}
}
