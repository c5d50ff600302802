package view

import (
	"cmp"
	"math"
	"slices"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Breakdown counts the verdicts in each bin of one axis.
type Breakdown struct {
	Bins
	Counts []summary.Counts
}

// Breakdowns gives a Breakdown for each axis that varies, with a numeric axis cut into mostBins bins at most.
// They are sorted by how well the axis tells liberal rows from the others, and then conservative ones.
func (r Run) Breakdowns(mostBins int) []Breakdown {
	var all []Breakdown
	for _, axis := range r.Varying() {
		b := Breakdown{Bins: r.Bins(axis, mostBins)}
		if isWord(r.Axes[axis].Values[0][0]) {
			b.Bins = r.Bins(axis, r.Axes[axis].Len())
		}
		for range b.Len() {
			b.Counts = append(b.Counts, summary.Counts{})
		}
		all = append(all, b)
	}
	for p, row := range r.Rows() {
		// A test that ignores the imputer is counted once, in the cell that computed it.
		if row.Cell.Number-1 != r.Cell(p) || r.Summary.Repeats(row.Cell, row.Series) {
			continue
		}
		for _, b := range all {
			external := row.Value(b.Keys[0]).Word == scenario.ExternalImputation
			if !external && (b.Axis != r.Alpha || !math.IsNaN(row.Series.Alpha.Number)) {
				b.Counts[b.Of(p)].Add(row)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Breakdown) int {
		return cmp.Or(
			cmp.Compare(b.explains(measure.Liberal), a.explains(measure.Liberal)),
			cmp.Compare(b.explains(measure.Conservative), a.explains(measure.Conservative)))
	})
	return all
}

// explains is how much the share of a verdict differs between the bins. It is the between-groups sum of squares
// of a one-way analysis of variance, Σ n·(share in the bin − overall share)², with n the bin's judged rows.
func (b Breakdown) explains(verdict measure.Verdict) (squares float64) {
	var with, judged int
	for _, counts := range b.Counts {
		with, judged = with+counts[verdict], judged+counts.Judged()
	}
	for _, counts := range b.Counts {
		if n := float64(counts.Judged()); n > 0 {
			gap := float64(counts[verdict])/n - float64(with)/float64(judged)
			squares += n * gap * gap
		}
	}
	return squares
}
