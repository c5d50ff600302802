package view

import (
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
)

// Judgement is a row's verdict as a reader is told it. See [summary.Row.Judgement].
type Judgement string

// The judgements.
const (
	Liberal      = Judgement(measure.Liberal)
	Conservative = Judgement(measure.Conservative)
	Calibrated   = Judgement(measure.Calibrated)
	Inconclusive = Judgement(measure.Inconclusive)
	Undefined    = Judgement(measure.Undefined)
	Power        = Judgement(measure.Power)
	NotPower     = Judgement(summary.LevelNotHeld)
	LevelUnknown = Judgement(summary.LevelUnknown)
)

// Judge gives a row's judgement.
func Judge(row *summary.Row) Judgement { return Judgement(row.Judgement()) }

// UnderEffect reports whether the judgement is of a rate where μ₁ ≠ μ₂.
func (j Judgement) UnderEffect() bool { return j == Power || j == NotPower || j == LevelUnknown }

// Counts is how many rows have each judgement.
type Counts map[Judgement]int

// Add counts a row.
func (c Counts) Add(row *summary.Row) { c[Judge(row)]++ }

// Judged is how many of the rows have a false-positive rate.
func (c Counts) Judged() int { return c[Liberal] + c[Conservative] + c[Calibrated] + c[Inconclusive] }

// Total is the number of rows.
func (c Counts) Total() (rows int) {
	for _, count := range c {
		rows += count
	}
	return rows
}

// Judgements lists those that some row has.
func (c Counts) Judgements() []Judgement {
	all := []Judgement{Liberal, Calibrated, Conservative, Inconclusive, Undefined, Power, NotPower, LevelUnknown}
	return slices.DeleteFunc(all, func(j Judgement) bool { return c[j] == 0 })
}

// String words the counts, as in "3 liberal, 9 calibrated".
func (c Counts) String() string {
	var parts []string
	for _, judgement := range c.Judgements() {
		parts = append(parts, table.Grouped(c[judgement])+" "+string(judgement))
	}
	return strings.Join(parts, ", ")
}

// Legend explains those of the counted judgements that are of rates where μ₁ ≠ μ₂.
func (c Counts) Legend() string {
	return summary.Legend(func(judgement measure.Verdict) bool { return c[Judgement(judgement)] > 0 })
}
