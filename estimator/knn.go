package estimator

import (
	"context"
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/nearest"
)

// KNN gives each gap the mean S of the donors observed rows nearest to it. Distance is Euclidean, after each
// helper is divided by its SD over the rows in use. It is scikit-learn's KNNImputer on standardised helpers.
//
// Ties are broken at random, so it needs a Rand. With fewer observed rows than donors, all are donors.
func KNN(donors int) Method {
	fill := func(ctx context.Context, table Table, rand Rand) bool {
		work := neighbourhoods.borrow()
		defer neighbourhoods.giveBack(work)
		return donors > 0 && rand != nil && work.fill(ctx, table, donors, rand)
	}
	return Method{Name: "knn", Fill: fill, UsesHelpers: true}
}

// neighbourhood is the working memory of [KNN].
type neighbourhood struct {
	scales, point []float64
	coordinates   [][]float64 // The standardised helpers of the observed rows.
	index         nearest.Index
}

var neighbourhoods scratch[neighbourhood]

func (n *neighbourhood) fill(ctx context.Context, table Table, donors int, rand Rand) bool {
	s := findGaps(table.S)
	defer s.release()
	p := len(table.Helpers)
	n.scales = slices.Grow(n.scales[:0], p)[:p]
	n.point = slices.Grow(n.point[:0], p)[:p]
	n.coordinates = slices.Grow(n.coordinates[:0], p)[:p]
	for i, helper := range table.Helpers {
		n.scales[i] = scaleOf(helper, p)
		n.coordinates[i] = slices.Grow(n.coordinates[i][:0], len(s.Observed))[:len(s.Observed)]
		for donor, row := range s.Observed {
			n.coordinates[i][donor] = helper[row] * n.scales[i]
		}
	}
	n.index.Reset(s.values, n.coordinates, seedFrom(rand))
	first := func(row int) float64 { return table.Helpers[0][row] * n.scales[0] }
	return s.fillFromDonors(ctx, &n.index, first, func(row int) float64 {
		for i := range n.point {
			n.point[i] = table.Helpers[i][row] * n.scales[i]
		}
		neighbours, sum := n.index.Nearest(donors, n.point), 0.0
		for _, value := range neighbours {
			sum += value
		}
		return sum / float64(len(neighbours))
	})
}

// scaleOf is what standardises one of p helpers.
func scaleOf(helper []float64, p int) float64 {
	if p == 1 {
		return 1 // No scale changes a neighbour, and this one keeps ties exact.
	}
	if _, sd := column.MeanSD(helper); sd > 0 {
		// Cut to 24 bits, 1/SD doesn't depend on the order in which the rows were summed, and its products
		// with whole numbers are exact. So rounding breaks no tie.
		fraction, exponent := math.Frexp(1 / sd)
		return math.Ldexp(float64(float32(fraction)), exponent)
	}
	return 0 // A constant helper says nothing.
}
