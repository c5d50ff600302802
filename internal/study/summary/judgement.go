package summary

import (
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

// What a reader is told in place of "power".
const (
	LevelNotHeld measure.Verdict = "level not held"
	LevelUnknown measure.Verdict = "level unknown"
)

// Meanings explains, in a clause, each judgement of a rate where μ₁ ≠ μ₂.
var Meanings = map[measure.Verdict]string{
	measure.Power: "the test holds its level in the matching cell with μ₁ = μ₂",
	LevelNotHeld:  "the test is liberal in the matching cell with μ₁ = μ₂, so its rate is not power",
	LevelUnknown:  "no cell with μ₁ = μ₂ settles whether the test holds its level, so its rate may not be power",
}

// Judgement is the verdict as a reader is told it. Where μ₁ ≠ μ₂, summary.csv says "power" of every rate. But a
// reader is told that only if the test holds its level in the row's twin, the same row with μ₁ = μ₂.
// A conservative test holds its level.
func (r *Row) Judgement() measure.Verdict {
	_, highest := measure.BradleyBand(r.Level)
	switch {
	case r.Verdict != measure.Power:
		return r.Verdict
	case r.twin == nil:
		return LevelUnknown
	case r.twin.Verdict == measure.Liberal:
		return LevelNotHeld
	case measure.Enough(r.twin.Defined(), r.Level) && r.twin.Judged.Value <= highest:
		return measure.Power
	}
	return LevelUnknown
}

// holdsLevel is the value of the holds_level column.
func (r *Row) holdsLevel() string {
	switch r.Judgement() {
	case measure.Power:
		return "true"
	case LevelNotHeld:
		return "false"
	default:
		return table.NA
	}
}

// Counts is how many rows have each judgement.
type Counts map[measure.Verdict]int

// Counts counts all the rows but those that only repeat another.
func (s *Summary) Counts() Counts {
	counts := Counts{}
	for row := range s.Rows() {
		if !s.Repeats(row.Cell, row.Series) {
			counts.Add(row)
		}
	}
	return counts
}

// Add counts a row.
func (c Counts) Add(row *Row) { c[row.Judgement()]++ }

// Judged is how many of the rows have an error rate.
func (c Counts) Judged() int {
	return c.Total() - c[measure.Undefined] - c[measure.Power] - c[LevelNotHeld] - c[LevelUnknown]
}

// Total is the number of rows.
func (c Counts) Total() (rows int) {
	for _, count := range c {
		rows += count
	}
	return rows
}

// Judgements lists those that some row has, the worst first.
func (c Counts) Judgements() []measure.Verdict {
	all := []measure.Verdict{
		measure.Liberal, measure.Controlled, measure.Calibrated, measure.Conservative, measure.Inconclusive,
		measure.Undefined, measure.Power, LevelNotHeld, LevelUnknown,
	}
	return slices.DeleteFunc(all, func(judgement measure.Verdict) bool { return c[judgement] == 0 })
}

// String words the counts, as in "3 liberal, 9 calibrated".
func (c Counts) String() string {
	var parts []string
	for _, judgement := range c.Judgements() {
		parts = append(parts, table.Grouped(c[judgement])+" "+string(judgement))
	}
	return strings.Join(parts, ", ")
}

// Legend explains those of the counted judgements that are of rates where μ₁ ≠ μ₂, if there are any.
func (c Counts) Legend() string {
	var sentences []string
	for _, judgement := range c.Judgements() {
		if meaning := Meanings[judgement]; meaning != "" {
			sentences = append(sentences, "“"+string(judgement)+"” means that "+meaning+".")
		}
	}
	if sentences == nil {
		return ""
	}
	return "Where μ₁ ≠ μ₂, " + strings.Join(sentences, " ")
}
