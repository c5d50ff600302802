package pipeline

import (
	"cmp"
	"math"
	"slices"
)

// Selects reports whether a feature with this q is a discovery at a level. An untested one, whose q is NaN, is not.
func Selects(q, level float64) bool { return q <= level }

// Adjuster turns p-values into q-values. It reuses its memory.
type Adjuster struct{ order []int32 }

// Adjust sets q to the adjusted p-values of Benjamini and Hochberg (1995). With the m tested features by rising p,
//
//	q_(i) = min over k ≥ i of (m/k)·p_(k)
//
// so selecting q ≤ level is their step-up rule, which holds the false discovery rate to the level. A p of NaN is
// untested: it doesn't count in m, and its q is NaN. It returns the tested features by rising p, and then by place.
// That list lasts until the next call.
func (a *Adjuster) Adjust(q, p []float64) (order []int32) {
	order = a.order[:0]
	for feature, value := range p {
		q[feature] = math.NaN()
		if !math.IsNaN(value) {
			order = append(order, int32(feature))
		}
	}
	slices.SortFunc(order, func(i, j int32) int { return cmp.Or(cmp.Compare(p[i], p[j]), cmp.Compare(i, j)) })
	least := 1.0
	for rank, feature := range slices.Backward(order) {
		least = min(least, p[feature]*float64(len(order))/float64(rank+1))
		q[feature] = least
	}
	a.order = order
	return order
}
