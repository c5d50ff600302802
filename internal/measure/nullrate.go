package measure

import "sort"

// NullRejectionRate is the share of a table's tested null features whose p-value is at most the level: the
// false-positive rate of one feature, before any selection. A table with no such feature is left out of the mean.
var NullRejectionRate = &Measure{
	Name: "rejection_rate", Label: "False-positive rate", Release: 3, Scale: Fraction, stem: "rejection",
	Score: func(f *Findings) float64 {
		rejected := sort.Search(len(f.Tested), func(i int) bool { return f.P[f.Tested[i]] > f.Level })
		return f.among(f.Tested[:rejected], Null) / f.among(f.Tested, Null)
	},
	Ideal: func(target Target) float64 { return target.Level },
}
