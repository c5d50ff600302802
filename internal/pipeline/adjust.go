package pipeline

import (
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/column"
)

// Selects reports whether a feature with this q is a discovery at a level. An untested one, whose q is NaN, is not.
func Selects(q, level float64) bool { return q <= level }

// Adjuster turns p-values into q-values. It reuses its memory.
type Adjuster struct {
	tested []int32
	p      []float64 // Theirs.
	sorter column.Sorter
}

// Adjust sets q to the adjusted p-values of Benjamini and Hochberg (1995). With the m tested features by rising p,
//
//	q_(i) = min over k ≥ i of (m/k)·p_(k)
//
// so selecting q ≤ level is their step-up rule, which holds the false discovery rate to the level. A p of NaN is
// untested: it doesn't count in m, and its q is NaN. It returns the tested features by rising p, and then by place.
// That list lasts until the next call.
func (a *Adjuster) Adjust(q, p []float64) (order []int32) {
	a.tested, a.p = column.Room(a.tested, len(p)), column.Room(a.p, len(p))
	for feature, value := range p {
		q[feature] = math.NaN()
		if !math.IsNaN(value) {
			a.tested, a.p = append(a.tested, int32(feature)), append(a.p, value)
		}
	}
	a.sorter.Sort(a.p)
	order, least := a.sorter.Order, 1.0
	for rank, value := range slices.Backward(a.sorter.Sorted) {
		least = min(least, value*float64(len(order))/float64(rank+1))
		order[rank] = a.tested[order[rank]]
		q[order[rank]] = least
	}
	return order
}
