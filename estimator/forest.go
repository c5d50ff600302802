package estimator

import (
	"context"

	"example.com/imputesim/internal/numeric/forest"
)

var forests scratch[forest.Forest]

// Forest gives each gap the mean prediction of a number of regression trees. Each is fully grown on a bootstrap
// sample of the observed rows, tries every helper at every node, and splits at midpoints.
// These are the defaults of scikit-learn's RandomForestRegressor. R's missForest tries only √p of the p helpers.
//
// Equally good splits are chosen at random. It fails without a Rand.
func Forest(trees int) Method {
	fill := func(ctx context.Context, table Table, rand Rand) bool {
		work := forests.borrow()
		defer forests.giveBack(work)
		return trees > 0 && rand != nil && work.Fill(ctx, table.S, table.Helpers, trees, seedFrom(rand)) == nil
	}
	return Method{Name: "forest", Fill: fill, UsesHelpers: true}
}
