package draw_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/source/draw"
	"example.com/imputesim/internal/source/population"
	"example.com/imputesim/internal/source/rng"
)

func standard(t *testing.T, keys string) *population.Standard {
	return new(testkit.Scenario(t, "a: -2, mu_2: 0.5, sigma_2: 1.5, helper_shift: 0.3, "+keys).Cells[0].Population.Standardise())
}

// features are what a class's moments show of their joint law. A mean of no rows counts as 0.
func features(c fit.Class) []float64 {
	some, gaps := min(c.Observed, 1), min(c.Missing, 1)
	return []float64{
		c.Observed, c.Missing, some * c.MeanS, some * c.MeanH, some * c.MeanS * c.MeanH, c.SS, c.SH, c.HH,
		math.Sqrt(max(c.SS*c.HH-c.SH*c.SH-1e-9, 0)), gaps * c.MissingMeanH, c.MissingHH,
	}
}

func TestSamplersAgreeDownToNoRows(t *testing.T) {
	for _, keys := range []string{
		"n: 4, missing: 0.9", "n: 4, missing: 0.75", "n: 4, missing: 0.5", "n: 4, missing: 0.25", "n: 2, missing: 0", "n: 30, missing: 0.4",
		"n: 5, missing: 0.5, mechanism: mcar-bernoulli", "n_1: 4, n_2: 2, classes: random",
	} {
		p, stream := standard(t, keys), new(rng.Stream)
		rows, moments := draw.NewRows(p, nil), draw.NewMoments(p)
		var sums [2][11]measure.Sums
		stream.Seek(rng.NewKey(1, keys, "test"), 0)
		for range 50_000 {
			var drawn [2][2]fit.Class
			moments.Draw(stream, &drawn[0])
			testkit.Must(t, rows.Moments(t.Context(), stream, &drawn[1]))
			for sampler := range drawn {
				for i, x := range features(drawn[sampler][1]) {
					sums[sampler][i].Add(x, 0)
				}
			}
		}
		for i := range sums[0] {
			a, b := sums[0][i].Moments(), sums[1][i].Moments()
			for name, pair := range map[string][2]measure.Estimate{"mean": {a.MeanOfD(), b.MeanOfD()}, "variance": {a.Variance(), b.Variance()}} {
				testkit.Agrees(t, fmt.Sprintf("%s: %s of feature %d", keys, name, i), pair[0].Value, pair[1].Value, math.Hypot(pair[0].MCSE, pair[1].MCSE))
			}
		}
	}
}

func TestListedRowsHaveTheMomentsThatARunUses(t *testing.T) {
	for _, keys := range []string{"n: 1000", "n: 1000, mechanism: mar", "n: 900, mechanism: mnar, errors: t5, classes: random"} {
		p, stream, key := standard(t, keys), new(rng.Stream), rng.NewKey(1, keys, "test")
		rows := draw.NewRows(p, draw.NewSelection(p))
		var summed, listed [2]fit.Class
		stream.Seek(key, 7)
		testkit.Must(t, rows.Moments(t.Context(), stream, &summed))
		stream.Seek(key, 7)
		testkit.Must(t, rows.Each(t.Context(), stream, func(class int, h, s float64) { listed[class].Add(h, s) }))
		for class := range summed {
			for i, want := range features(summed[class]) {
				testkit.Close(t, fmt.Sprint(keys, ": feature ", i), features(listed[class])[i], want, 1e-9)
			}
		}
	}
}

func TestSelectionGivesTheFractionAskedFor(t *testing.T) {
	result := testkit.Run(t, "n: 500, replicates: 1000, missing: [0, 0.0005, 0.3, 0.9995], mechanism: [mar, mnar], strength: [0, 0.5, -3, 10, 1000, 1e6], statistics: naive")
	for i, cell := range result.Cells {
		f := cell.Population.Classes[0].Missing
		testkit.Agrees(t, result.CellName(i), result.MissingRealised(i), f, math.Sqrt(f*(1-f)/1e6))
	}
}
