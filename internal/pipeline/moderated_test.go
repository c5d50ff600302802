package pipeline

import (
	"math"
	"slices"
	"testing"
)

func TestInverseTrigamma(t *testing.T) {
	for y := 1e-12; y < 1e7; y *= 3 {
		wantNear(t, "ψ′ of its inverse", []float64{trigamma(inverseTrigamma(y))}, []float64{y}, 1e-10)
	}
}

func TestModeratedAtItsEdges(t *testing.T) {
	varied := []float64{1, 2, 3, 5, 7, 9} // s² = 2.5, on 4 df.
	constant := []float64{4, 4, 4, 4, 4, 4}
	for name, c := range map[string]struct {
		columns      [][]float64
		variance, df float64 // The last feature's s̃² and df.
	}{
		"one feature keeps its own variance":   {[][]float64{varied}, 2.5, 4},
		"like variances get their mean":        {[][]float64{{1, 2, 3, 5, 6, 7}, varied}, 1.75, 8},
		"one value in each class is enough":    {[][]float64{varied, varied, {1, gap, gap, 2, gap, gap}}, 2.5, 8},
		"one class alone informs the prior":    {[][]float64{{1, 2, 3, gap, gap, gap}, varied}, 1.75, 6},
		"with a median of 0 the floor is 1e-5": {[][]float64{constant, {1, 1, 1, 2, 2, 2}}, 1e-5, 8},
		"no variance gives no test":            {[][]float64{{1, gap, gap, 2, gap, gap}}, gap, gap},
		"nor does a lone constant":             {[][]float64{constant}, gap, gap},
	} {
		table := tableOf(3, c.columns...)
		last, got := len(c.columns)-1, []float64{gap, gap}
		if outcome := resultOf(t, None, Moderated, table).Outcomes[last]; outcome.Defined() {
			classes := classMomentsOf(c.columns[last], 3)
			got = []float64{outcome.Result().Variance / classes.scale(), outcome.Result().DF}
		}
		wantNear(t, name, got, []float64{c.variance, c.df}, 1e-12)
	}
}

func TestModeratedFloorsAConstantForThePriorAlone(t *testing.T) {
	// These are limma 3.54's, from eBayes(lmFit(x, cbind(1, rep(0:1, each = 3)))).
	table := tableOf(3,
		[]float64{1, 2, 3, 5, 7, 9}, []float64{4, 4, 4, 5, 5, 5}, []float64{0, 9, 4, 1, 8, 20},
		[]float64{2, gap, 2.5, 3, 3.5, gap}, []float64{1, 1.1, 1.3, 1, 1.2, 1.2},
	)
	wantNear(t, "p", resultOf(t, None, Moderated, table).P, []float64{
		0.01371276293, 8.915828436e-10, 0.4141934088, 0.07837578154, 1,
	}, 1e-7)
}

func TestAnOverflowingFeatureSpoilsNoOther(t *testing.T) {
	table := randomTable(1, 4, 10, 0)
	want := slices.Concat(resultOf(t, None, Moderated, table).P, []float64{gap})
	huge := slices.Clone(table.Columns[0])
	huge[3] = math.MaxFloat64
	wantNear(t, "p", resultOf(t, None, Moderated, tableOf(4, append(table.Columns, huge)...)).P, want, 0)
}
