// Package gate holds a run against expected bands or an earlier run, for use in CI.
//
// A [Gate] is built from the scenario before anything is simulated, so that a faulty entry or baseline costs no time.
// It then judges the run a row at a time, and an [Outcome] counts the findings and keeps the first few. What is
// compared, and how, follows from each measure's declaration. A check never passes by comparing nothing.
package gate

import (
	"context"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// FalseAlarms is how often, at most, an unchanged estimator under a new seed fails against a baseline.
const FalseAlarms = 0.001

// z90 is the standard normal quantile of 0.9.
const z90 = 1.2815515655446004

// Gate is the comparisons that a run will face.
type Gate struct {
	FalseAlarms float64

	baseline *baseline
}

// New prepares a scenario's expect entries and, if a path is given, a baseline.
// outside says that another program will add statistics, whose names are then checked by [Gate.Judge].
func New(ctx context.Context, s *scenario.Scenario, baselinePath string, outside bool) (*Gate, error) {
	if len(s.Expect) == 0 && baselinePath == "" {
		return nil, input.At(s.Name, 0,
			"there is nothing to check against: add expect to the scenario, or give --baseline summary.csv")
	}
	g := &Gate{FalseAlarms: FalseAlarms}
	if _, err := matchEntries(ctx, s, outside); err != nil || baselinePath == "" {
		return g, err
	}
	var err error
	if g.baseline, err = readBaseline(ctx, baselinePath, s); err != nil {
		return nil, err
	}
	return g, g.baseline.checkOverlap(s, outside)
}

// Judge compares a finished run. It is an error if the baseline or an entry of expect has nothing to compare.
func (g *Gate) Judge(ctx context.Context, run *summary.Summary) (*Outcome, error) {
	entries, err := matchEntries(ctx, run.Scenario, false)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{}
	for row := range run.Rows() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if row.Absent > 0 {
			outcome.Failures.about(row,
				"%d of %d replicates are absent from the estimates; write NA for those that failed",
				row.Absent, run.Replicates)
		}
		for _, e := range entries {
			if e.coversSeries(run.Scenario, row.Cell, row.Series) && e.coversRow(row.Cell, row.Series, row.Level) {
				outcome.judgeEntry(row, run.Measures, e)
			}
		}
	}
	for _, e := range entries {
		if e.skipped != "" && !e.compared {
			return nil, e.Fault("every %s that this entry covers is unreliable, as %s, so it compares nothing; "+
				"give it a rejection_rate", e.skipped, fewRows)
		}
	}
	if g.baseline != nil {
		err = outcome.judgeBaseline(ctx, run, g.baseline, g.FalseAlarms)
	}
	return outcome, err
}
