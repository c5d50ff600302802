// Package measure turns the outcomes of many replicates into measures with Monte Carlo standard errors.
//
// A [Scorer] gathers one statistic's outcomes over a block of replicates into a tally, the [Statistic]. A [Tree]
// merges the blocks' tallies in an order that doesn't depend on how the work was split. Each [Measure] then reads
// its value from the total. A measure is declared once, in a file of its own, and listed in a [Set]. Its columns,
// its figure, its band in expect and its place in a checkpoint all follow from there.
//
// In the formulas, Δ is a test's estimate of μ_1 − μ_2, V is its estimate of Δ's variance, and R counts the
// replicates in which it is defined. The measures and their errors are those of Morris, White and Crowther (2019),
// "Using simulation studies to evaluate statistical methods".
package measure

import (
	"cmp"
	"math"
	"slices"
)

// Measure declares a measure. It has one of Tally, Read, Score and DifferenceOf.
type Measure struct {
	Name    string // Its column, and its name in expect and in --measure.
	Label   string // For an axis or a heading.
	Release int    // The release that brought it, counted from 1. Its columns follow all earlier ones.

	// Tally sums, over a batch, a value that each replicate of one feature has. NaN makes the measure NA.
	Tally func(*Batch) Mean
	// Read derives the measure from what a tally keeps anyway, such as its moments and its counts of rejections.
	Read func(*Statistic, Target) Estimate
	// Score is its value in one table. NaN leaves that table out of the mean.
	Score func(*Findings) float64
	// DifferenceOf is the measure whose paired difference from a reference method this one is.
	DifferenceOf *Measure

	// Optional says that a run has it only on request. Its columns then follow the others of its release.
	Optional bool
	// Units is the power of the unit of S that the measure has: 0, 1 or 2. It is reported in the user's units.
	Units int

	Scale Scale
	// Ideal is the value that a sound test would have, or NaN. It may be nil.
	Ideal func(Target) float64
	// Drawn says whether a cell with this target calls for a figure of the measure. If nil, it is drawn on request.
	Drawn func(Target) bool
	// Fragile says that its mean or SE is infinite where a slope is fitted on very few rows.
	Fragile bool

	stem string // Set only where it is not Name.
}

// Scale says what values a measure takes, and so how a baseline compares it.
type Scale int

// The scales.
const (
	Signed   Scale = iota // Any number. A baseline leaves it to expect.
	Positive              // Compared by its logarithm, whose error is nearer normal.
	Share                 // A proportion of the replicates, with Wilson's interval.
	Fraction              // From 0 to 1, but not a proportion of the replicates. Compared by its difference.
	Count                 // A mean count, which may be 0. Compared by its difference.
)

// Names lists the names of some measures.
func Names(measures []*Measure) []string {
	names := make([]string, len(measures))
	for i, m := range measures {
		names[i] = m.Name
	}
	return names
}

// Stem starts the names of the columns that go with the measure's own.
func (m *Measure) Stem() string { return cmp.Or(m.stem, m.Name) }

// MCSEColumn names the column of the measure's Monte Carlo standard error.
func (m *Measure) MCSEColumn() string { return m.Stem() + "_mcse" }

// Target is what a tally is measured against.
type Target struct {
	Level      float64
	LevelIndex int        // The level's place among the scenario's.
	Effect     float64    // μ_1 − μ_2, in the tally's unit.
	Unit       float64    // The tally's unit, which is σ_1, in the user's units.
	Twin       *Statistic // Where μ_1 ≠ μ_2, the tally of the same cell with μ_1 = μ_2, or nil.
}

// of reads the measure from a tally, in the user's units. What is not finite is no estimate.
func (m *Measure) of(s *Statistic, target Target) Estimate {
	e := NoEstimate()
	switch {
	case s.Moments.Count < 2:
	case m.Read != nil:
		e = m.Read(s, target)
	case m.Tally != nil:
		mean := s.Means[target.LevelIndex*len(Tallied)+slices.Index(Tallied, m)]
		e = mean.estimate(s.Moments.Count, m.Scale)
	default:
		if i := s.indexOfAverage(m.Name, target.LevelIndex); i >= 0 {
			e = s.Averages[i].estimate()
		}
	}
	for range m.Units {
		e = Estimate{e.Value * target.Unit, e.MCSE * target.Unit}
	}
	return Estimate{finite(e.Value), finite(e.MCSE)}
}

func finite(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.NaN()
	}
	return x
}

func always(Target) bool { return true }
