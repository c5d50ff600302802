package estimator

import (
	"context"
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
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
	gapped
	point       []float64
	coordinates [][]float64 // The standardised helpers.
	sieve       nearest.Sieve
	index       nearest.Index
}

var neighbourhoods scratch[neighbourhood]

func (n *neighbourhood) fill(ctx context.Context, table Table, donors int, rand Rand) bool {
	n.load(table)
	coordinates := table.Helpers // With one helper, no scale changes a neighbour.
	if p := len(table.Helpers); p > 1 {
		n.coordinates = column.Resize(n.coordinates, p)
		for i, helper := range table.Helpers {
			n.coordinates[i] = standardised(n.coordinates[i], helper)
		}
		coordinates = n.coordinates
	}
	seed := seedFrom(rand)
	if n.sift(ctx, coordinates, donors) {
		return true
	}
	n.point = column.Resize(n.point, len(coordinates))
	n.index.Reset(table.S, coordinates, n.Observed, seed)
	return n.fillFromDonors(ctx, &n.index, coordinates[0], func(row int) float64 {
		if sifted := table.S[row]; !math.IsNaN(sifted) {
			n.index.Skip()
			return sifted
		}
		point := n.point
		for i, coordinate := range coordinates[:len(point)] {
			point[i] = coordinate[row]
		}
		neighbours, sum := n.index.Nearest(donors, point), 0.0
		for _, value := range neighbours {
			sum += value
		}
		return sum / float64(len(neighbours))
	})
}

// sift fills the gaps whose neighbours a quick search is sure of, and reports whether that was all of them.
func (n *neighbourhood) sift(ctx context.Context, coordinates [][]float64, donors int) (all bool) {
	if !n.sieve.Reset(coordinates, n.Observed, donors) {
		return false
	}
	all = true
	for rows := range slices.Chunk(n.Gaps, kernel.Points) {
		if ctx.Err() != nil {
			return false
		}
		all = n.sieve.Means(n.S, n.values, rows) && all
	}
	return all
}

// standardised is a helper divided by its SD, in the memory of old if that will do. A constant one becomes 0.
func standardised(old, helper []float64) []float64 {
	x := column.Resize(old, len(helper))
	sum, squares := kernel.Shift(x, helper, -helper[0]) // About the first, so that a constant has no variance.
	n, scale := float64(len(x)), 0.0
	if variance := (squares - sum*sum/n) / (n - 1); variance > 0 {
		// Cut to 24 bits, 1/SD doesn't depend on the order in which the rows were summed, and its products
		// with whole numbers are exact. So rounding breaks no tie.
		fraction, exponent := math.Frexp(1 / math.Sqrt(variance))
		scale = math.Ldexp(float64(float32(fraction)), exponent)
	}
	kernel.Affine(x, helper, scale, 0)
	return x
}
