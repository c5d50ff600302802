package view

import (
	"cmp"
	"slices"
)

// Breakdown counts the verdicts by the value of one swept key.
type Breakdown struct {
	Axis   int
	Bins   Bins
	Counts []Counts // For each bin.
}

// Breakdowns has one for each axis that varies, with a long numeric axis cut into so many bins.
// The axis that best tells liberal rows from the others comes first, and then likewise for conservative ones.
func (r Run) Breakdowns(mostBins int) []Breakdown {
	var all []Breakdown
	for _, axis := range r.Varying() {
		most := mostBins
		if r.Axes[axis].Values[0][0].Word != "" {
			most = r.Axes[axis].Len()
		}
		b := Breakdown{Axis: axis, Bins: r.Bins(axis, most)}
		for range b.Bins.Len() {
			b.Counts = append(b.Counts, Counts{})
		}
		all = append(all, b)
	}
	for p, row := range r.Rows() {
		for _, b := range all {
			if b.Axis != r.Alpha || r.TakesAlpha(row.Series.Statistic) {
				b.Counts[b.Bins.Of[p[b.Axis]]].Add(row)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Breakdown) int {
		return cmp.Or(
			cmp.Compare(b.Explains(Liberal), a.Explains(Liberal)),
			cmp.Compare(b.Explains(Conservative), a.Explains(Conservative)))
	})
	return all
}

// Explains is how much the share of a verdict differs between the bins: its sum of squares between them.
func (b Breakdown) Explains(verdict Judgement) (squares float64) {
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
