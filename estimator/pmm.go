package estimator

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/nearest"
)

// PMM is predictive mean matching (Little, 1988), with mice's default, type 1 matching. It regresses S on the helpers.
// An observed row's fitted value comes from least squares, and a gap's from coefficients drawn from
// their posterior, as in [Rubin]. The gap gets the S of a row picked at random, among the donors
// observed rows whose fitted values are nearest to its own.
//
// Ties are broken at random. It fails with collinear helpers, under p + 2 observed rows, or no Rand.
func PMM(donors int) Method {
	fill := func(ctx context.Context, table Table, rand Rand) bool {
		work := matchings.borrow()
		defer matchings.giveBack(work)
		return donors > 0 && rand != nil && work.fit(table, rand) && work.fill(ctx, donors, rand)
	}
	return Method{Name: "pmm", Fill: fill, UsesHelpers: true}
}

// matching is the working memory of [PMM]. One fit serves any number of fills.
type matching struct {
	gapped
	observed  [][]float64 // The helpers and S, over the observed rows.
	predicted []float64   // For every row.
	sums      fit.Sums
	solver    fit.Solver
	index     nearest.Index
}

var matchings scratch[matching]

func (m *matching) df() int { return len(m.Observed) - len(m.Helpers) - 1 }

// fit regresses S on the helpers, and indexes the observed rows by their fitted values.
func (m *matching) fit(table Table, rand Rand) bool {
	p := len(table.Helpers)
	m.load(table)
	m.observed = column.Resize(m.observed, p+1)
	for i, helper := range table.Helpers {
		m.observed[i] = column.Gather(m.observed[i], helper, m.Observed)
	}
	m.observed[p] = append(m.observed[p][:0], m.values...)
	m.sums.Reset(p + 1)
	m.sums.AddColumns(m.observed)
	m.solver.Reset(p)
	m.solver.Add(&m.sums)
	if m.df() < 1 || !m.solver.Solve() {
		return false
	}

	// Fitted values are measured from the observed mean of S, which changes no match.
	intercept := -floats.Dot(m.solver.Slopes, m.sums.Means[:p])
	m.predict(m.solver.Slopes, intercept)
	m.index.Reset(table.S, [][]float64{m.predicted}, m.Observed, seedFrom(rand))
	return true
}

func (m *matching) predict(slopes []float64, intercept float64) {
	m.predicted = column.Resize(m.predicted, len(m.S))
	kernel.Affine(m.predicted, m.Helpers[0], slopes[0], 0)
	for i, slope := range slopes[1:] {
		floats.AddScaled(m.predicted, slope, m.Helpers[i+1])
	}
	kernel.Affine(m.predicted, m.predicted, 1, intercept)
}

// fill draws coefficients, and then a donor for each row that was a gap at the fit.
func (m *matching) fill(ctx context.Context, donors int, rand Rand) bool {
	sd := math.Sqrt(m.solver.RSS / rand.ChiSquared(m.df()))
	slopes := m.solver.DrawSlopes(sd, rand)
	intercept := sd*rand.NormFloat64()/math.Sqrt(m.sums.Count) - floats.Dot(slopes, m.sums.Means[:len(slopes)])
	m.predict(slopes, intercept)
	return m.fillFromDonors(ctx, &m.index, m.predicted, func(row int) float64 {
		nearest := m.index.Nearest(donors, m.predicted[row:row+1])
		return nearest[below(len(nearest), rand)]
	})
}
