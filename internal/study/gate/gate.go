// Package gate holds a run against expected bands or an earlier run, for use in CI.
package gate

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
)

// FalseAlarms is how often, at most, an unchanged estimator under a new seed fails against a baseline.
const FalseAlarms = 0.001

// z90 makes an event happen 9 times in 10.
const z90 = 1.2815515655446004

// rowIndex points at a summary row.
type rowIndex struct{ cell, series, level int }

// Gate is the comparisons that a run will face. It is built first, so that a faulty one costs no simulation.
type Gate struct {
	FalseAlarms float64

	expected [][]rowIndex // The rows of each entry of expect.
	baseline *baseline
}

// New prepares the scenario's expect entries and, if a path is given, a baseline. The run needs no tallies yet.
func New(ctx context.Context, run *summary.Summary, baselinePath string) (*Gate, error) {
	if len(run.Expect) == 0 && baselinePath == "" {
		return nil, input.At(run.Name, 0, "there is nothing to check against: add expect to the scenario, or give --baseline summary.csv")
	}
	g := &Gate{FalseAlarms: FalseAlarms}
	var err error
	if g.expected, err = matchExpectations(run); err == nil && baselinePath != "" {
		g.baseline, err = readBaseline(ctx, baselinePath, run)
	}
	return g, err
}

// Outcome is what a check found, a line for each thing to report.
type Outcome struct {
	Passed                              int
	Failures, Undecided, Skipped, Notes []string
}

// Judge compares a finished run. It is an error if an entry of expect had nothing that it could compare.
func (g *Gate) Judge(run *summary.Summary) (*Outcome, error) {
	outcome := &Outcome{}
	for row := range run.Rows() {
		if row.Absent > 0 {
			outcome.fail(row, "%d of %d replicates are absent from the estimates; write NA for those that failed", row.Absent, run.Replicates)
		}
	}
	for i, rows := range g.expected {
		if err := outcome.judgeEntry(run, &run.Expect[i], rows); err != nil {
			return nil, err
		}
	}
	if g.baseline != nil {
		outcome.judgeBaseline(run, g.baseline, g.FalseAlarms)
	}
	return outcome, nil
}

func (o *Outcome) fail(row *summary.Row, format string, args ...any) {
	o.Failures = append(o.Failures, row.Name()+": "+fmt.Sprintf(format, args...))
}

// usable fails a row that has no measures, since comparing nothing must not pass.
func (o *Outcome) usable(row *summary.Row) bool {
	if row.Verdict == measure.Undefined {
		o.fail(row, "%d of %d replicates are undefined, so there is nothing to compare; take such a cell out of the scenario, or give it more rows", row.Undefined, row.Replicates)
	}
	return row.Verdict != measure.Undefined
}

func (o *Outcome) skipRatio(row *summary.Row, why string) {
	o.Skipped = append(o.Skipped, row.Name()+": variance_ratio is unreliable, as "+why)
}

const fewRows = "a slope may be fitted on very few rows"

// String is the report for a terminal or a CI log. Each finding keeps to one line, for grep.
func (o *Outcome) String() string {
	const mostLines = 50
	text := ""
	for i, lines := range [][]string{o.Failures, o.Undecided, o.Skipped} {
		tag := []string{"FAIL", "UNDECIDED", "SKIPPED"}[i]
		for _, line := range lines[:min(len(lines), mostLines)] {
			text += tag + " " + table.Printable(line) + "\n"
		}
		if len(lines) > mostLines {
			text += fmt.Sprintf("%s … and %s more\n", tag, table.Grouped(len(lines)-mostLines))
		}
	}
	for _, note := range o.Notes {
		text += table.Wrap(note, "")
	}
	result := "passed"
	if len(o.Failures) > 0 {
		result = "failed"
	} else if len(o.Undecided) > 0 {
		result = "is undecided"
	}
	return text + fmt.Sprintf("The check %s: %d passed, %d failed, %d undecided, %d skipped.\n", result, o.Passed, len(o.Failures), len(o.Undecided), len(o.Skipped))
}

// near allows for numbers that a spreadsheet or a person has rounded. Two NaNs are the same absence.
func near(a, b float64) bool {
	return math.Abs(a-b) <= 1e-6*math.Abs(b) || math.IsNaN(a) && math.IsNaN(b)
}

// nearest finds the number in a sorted list that x stands for, or else returns x.
func nearest(sorted []float64, x float64) float64 {
	i, _ := slices.BinarySearch(sorted, x)
	if i == len(sorted) || i > 0 && x-sorted[i-1] < sorted[i]-x {
		i--
	}
	if i >= 0 && near(x, sorted[i]) {
		return sorted[i]
	}
	return x
}
