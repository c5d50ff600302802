// Package screen ranks the features of a user's table by how they differ between two classes, and words the result.
//
// [Rank] gives each feature the t-test that [pipeline.Choice] picks, from moments that were gathered as the table was
// read. [Ranking.Shuffle] then checks each t against shuffles of the rows. [RankBy] runs an imputer and a test of the
// user's choice instead. The rest is what a reader needs beside the p-values: estimates, notes, warnings, and the
// ranking as CSV, as text and as a page.
package screen

import (
	"cmp"
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/screen/moments"
)

// Feature is one feature's tests, in the file's unit. A value that doesn't exist is NaN.
type Feature struct {
	*moments.Column
	pipeline.Shuffled // Its t and p, and what the shuffles made of them.

	Helper      string // The helpers that could be used, parted by commas.
	Correlation float64

	Means                               [2]float64
	Difference, SE, DF, Q               float64
	DifferenceLow, DifferenceHigh       float64
	PMissing                            float64
	PCompleteCase, PNaive, PEq16, PEq27 float64
	Notes                               []string

	sd        float64    // Within the classes, of the observed values.
	variances [2]float64 // Of each class's observed values, in any one unit.
}

// Tested reports whether the feature has a p.
func (f *Feature) Tested() bool { return !math.IsNaN(f.P) }

// shift is the difference or, where a test gives only a p, that of the observed means.
func (f *Feature) shift() float64 {
	if math.IsNaN(f.Difference) {
		return f.Means[0] - f.Means[1]
	}
	return f.Difference
}

// Ranking is a table's features, by rising p.
type Ranking struct {
	*moments.Table
	Ranked []*Feature
	Level  float64

	tested      []*Feature // The first of Ranked.
	pipeline    *Pipeline  // Nil unless the user named one.
	unfilled    int        // The gaps in which its imputer put no finite number.
	shuffling   shuffling
	byModerated *int // How many features the moderated test would select, if it was tried.
}

// Rank tests every feature. eq27 is that statistic with the user's α, and level is for intervals and selection.
func Rank(t *moments.Table, eq27 estimator.Statistic, level float64) *Ranking {
	tests := newTester(t, level)
	return rank(t, level, func(i int) *Feature { return tests.test(t.Columns[i], eq27) })
}

// rank gives q-values and an order to the features that test makes of the table's columns.
func rank(t *moments.Table, level float64, test func(column int) *Feature) *Ranking {
	r := &Ranking{Table: t, Level: level, Ranked: make([]*Feature, len(t.Columns))}
	p, q := make([]float64, len(t.Columns)), make([]float64, len(t.Columns))
	for i := range t.Columns {
		r.Ranked[i] = test(i)
		p[i] = r.Ranked[i].P
	}
	new(pipeline.Adjuster).Adjust(q, p)
	for i, f := range r.Ranked {
		f.Q = q[i]
	}
	slices.SortFunc(r.Ranked, func(a, b *Feature) int {
		if byP := cmp.Compare(-b.P, -a.P); byP != 0 { // Rising, with NaN last.
			return byP
		}
		// A strong effect's p underflows to 0, and its t still tells.
		return cmp.Or(cmp.Compare(math.Abs(b.T), math.Abs(a.T)), cmp.Compare(a.Index, b.Index))
	})
	r.tested = r.Ranked[:count(r.Ranked, (*Feature).Tested)]
	return r
}

// Selects reports whether a feature is a discovery: by q_permutation or, where there was no shuffle, by q.
func (r *Ranking) Selects(f *Feature) bool {
	if r.shuffling.done {
		return pipeline.Selects(f.QPermutation, r.Level)
	}
	return r.selectsByQ(f)
}

func (r *Ranking) selectsByQ(f *Feature) bool { return pipeline.Selects(f.Q, r.Level) }

// onlyByQ reports whether q would have added a feature to the selection.
func (r *Ranking) onlyByQ(f *Feature) bool { return r.selectsByQ(f) && !r.Selects(f) }

// forReader is the ranking with the selected features first.
func (r *Ranking) forReader() []*Feature {
	return append(list.Where(r.Ranked, r.Selects), list.Where(r.Ranked, func(f *Feature) bool { return !r.Selects(f) })...)
}

func count(features []*Feature, holds func(*Feature) bool) (n int) {
	for _, f := range features {
		if holds(f) {
			n++
		}
	}
	return n
}
