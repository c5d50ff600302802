package report_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
)

// frontPage runs the study small. Only the scenarios that the advice rests on get so many replicates.
func frontPage(t *testing.T, forAdvice int64) page.Page {
	sweep, err := study.NewSweep([]scenario.Override{{Key: "replicates", Value: "100"}}, "")
	testkit.Must(t, err)
	index := report.Index{Runs: map[string]report.StudyRun{}}
	for _, s := range sweep.Scenarios {
		if slices.Contains([]string{"imputations", "valid-tests", "unequal-variances", "mar"}, s.Name) {
			s.Replicates = forAdvice
		}
		result, err := study.Simulate(t.Context(), engine.Pool{}, s, nil)
		testkit.Must(t, err)
		index.Runs[s.Name] = report.StudyRun{Summary: result}
	}
	index.Claims, err = sweep.Claims.Check(t.Context(), engine.Pool{}, claims.All[:1])
	testkit.Must(t, err)
	index.ClaimFigures = []figures.Figure{figures.OfClaim(index.Claims[0])}
	return index.Page()
}

func TestTheAnswerFollowsTheResults(t *testing.T) {
	// At 100,000 replicates, a rate of 0.05 is 5 MCSEs from losing its verdict.
	testkit.Says(t, strings.Join(frontPage(t, 100_000).Lead, " "),
		"class-mean), the ordinary t-test is liberal", "and mean), the ordinary t-test is calibrated", "Use two_phase, which")
	front := frontPage(t, 100)
	testkit.Says(t, strings.Join(front.Lead, " "), "class-mean), the ordinary t-test is inconclusive", "No test is shown to hold its level")
	testkit.Says(t, testkit.Written(t, front.WriteMarkdown), "](claim-01.png)", "[skew](skew/)", page.Signature)
}
