package estimator

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/method/nearest"
)

// PMM is predictive mean matching, the default of mice (its type 1 matching). It regresses S on the helpers.
// An observed row's fitted value comes from least squares, and a gap's from coefficients drawn from
// their posterior, as in [Rubin]. The gap gets the S of one of the donors rows, picked at random,
// whose fitted values are nearest to its own.
//
// Ties are broken at random. It fails with collinear helpers, under p + 2 observed rows, or no Rand.
func PMM(donors int) Method {
	fill := func(ctx context.Context, table Table, rand Rand) bool {
		work := matchings.borrow()
		defer matchings.giveBack(work)
		return donors > 0 && rand != nil && work.fill(ctx, table, donors, rand)
	}
	return Method{Name: "pmm", Fill: fill, UsesHelpers: true}
}

// matching is the working memory of [PMM].
type matching struct {
	observed [][]float64 // The helpers and S, over the observed rows.
	sums     fit.Sums
	index    nearest.Index
}

var matchings scratch[matching]

func (m *matching) fill(ctx context.Context, table Table, donors int, rand Rand) bool {
	p := len(table.Helpers)
	m.sumObserved(table)
	df := int(m.sums.Count) - p - 1
	solver := fit.NewSolver(p)
	defer solver.Release()
	solver.Add(&m.sums)
	if df < 1 || !solver.Solve() {
		return false
	}

	// Fitted values are measured from the observed mean of S, which changes no match.
	means := m.sums.Means[:p]
	m.index.Reset(rand)
	intercept := -floats.Dot(solver.Slopes, means)
	for row, s := range table.observed() {
		m.index.Add(s, intercept+table.weighHelpers(solver.Slopes, row), nil)
	}
	m.index.Sort()

	sd := math.Sqrt(solver.RSS / rand.ChiSquared(df))
	slopes := solver.DrawSlopes(sd, rand)
	intercept = sd*rand.NormFloat64()/math.Sqrt(m.sums.Count) - floats.Dot(slopes, means)
	donors = min(donors, m.index.Len())
	return table.fillGapsUntilDone(ctx, func(row int) float64 {
		rank := below(donors, rand)
		return m.index.Nearest(rank+1, intercept+table.weighHelpers(slopes, row), nil)[rank].Value
	})
}

func (m *matching) sumObserved(table Table) {
	p := len(table.Helpers)
	m.observed = fit.Resize(m.observed, p+1)
	for i := range m.observed {
		source, column := table.S, m.observed[i][:0]
		if i < p {
			source = table.Helpers[i]
		}
		for row := range table.observed() {
			column = append(column, source[row])
		}
		m.observed[i] = column
	}
	m.sums.Reset(p + 1)
	m.sums.AddColumns(m.observed)
}
