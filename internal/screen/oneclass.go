package screen

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
)

// inOneClass reports whether a feature has values in one class, and none in the other. No t-test of its values can
// say anything, though that it is absent from a class may be the finding.
func (f *Feature) inOneClass() bool { return f.Fewest() == 0 && f.Observed() > 0 }

// oneClass lists such features, with those first whose absence is the least likely to be chance.
func (r *Ranking) oneClass() []*Feature {
	features := list.Where(r.Ranked, (*Feature).inOneClass)
	slices.SortFunc(features, func(a, b *Feature) int {
		return cmp.Or(cmp.Compare(a.PMissing, b.PMissing), cmp.Compare(b.Observed(), a.Observed()), a.Index-b.Index)
	})
	return features
}

// describeOneClass counts the features of [Ranking.oneClass] in each class.
func (r *Ranking) describeOneClass(features []*Feature) string {
	inFirst := count(features, func(f *Feature) bool { return f.Classes[0].Observed > 0 })
	return fmt.Sprintf("Seen in one class only: %s (%s in %s, and %s in %s).", table.Plural(len(features), "feature"),
		table.Grouped(inFirst), input.Quote(r.Labels[0]),
		table.Grouped(len(features)-inFirst), input.Quote(r.Labels[1]))
}

// judgeOneClass says how many of those features chance explains badly.
func (r *Ranking) judgeOneClass(features []*Feature) string {
	return fmt.Sprintf("p_missing tests whether the classes have the same share of gaps. It is %v or less for %s of "+
		"these, before any allowance for the number of features.", r.Level,
		table.Grouped(count(features, func(f *Feature) bool { return f.PMissing <= r.Level })))
}

// seenColumns count a feature's values in each class.
func (r *Ranking) seenColumns() (columns []featureColumn) {
	for class, label := range r.Labels {
		columns = append(columns, featureColumn{Name: "seen in " + input.Shorten(label, 10), Value: func(f *Feature) string {
			return fmt.Sprintf("%d of %d", f.Classes[class].Observed, r.Sizes[class])
		}})
	}
	return columns
}
