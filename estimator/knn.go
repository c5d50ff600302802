package estimator

import (
	"context"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/method/nearest"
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
	index         nearest.Index
}

var neighbourhoods scratch[neighbourhood]

func (n *neighbourhood) fill(ctx context.Context, table Table, donors int, rand Rand) bool {
	n.scales, n.point = fit.Resize(n.scales, len(table.Helpers)), fit.Resize(n.point, len(table.Helpers))
	for i, helper := range table.Helpers {
		n.scales[i] = 0 // A constant helper says nothing.
		if sd := stat.StdDev(helper, nil); sd > 0 {
			n.scales[i] = 1 / sd
		}
	}
	n.index.Reset(rand)
	for row, s := range table.observed() {
		first, rest := n.locate(table, row)
		n.index.Add(s, first, rest)
	}
	n.index.Sort()
	return table.fillGapsUntilDone(ctx, func(row int) float64 {
		first, rest := n.locate(table, row)
		neighbours, sum := n.index.Nearest(donors, first, rest), 0.0
		for _, neighbour := range neighbours {
			sum += neighbour.Value
		}
		return sum / float64(len(neighbours))
	})
}

// locate gives a row's standardised helpers.
func (n *neighbourhood) locate(table Table, row int) (first float64, rest []float64) {
	for i, helper := range table.Helpers {
		n.point[i] = (helper[row] - helper[0]) * n.scales[i]
	}
	return n.point[0], n.point[1:]
}
