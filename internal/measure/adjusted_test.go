package measure_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/student"
)

// zTest tallies the p-values of a z-test that divides by too small an error, by a factor of inflation.
// z gives replicate i's standard normal value.
func zTest(count int, effect, inflation float64, z func(i int) float64) *measure.Statistic {
	var total measure.Statistic
	scorer := measure.NewScorer(nil, effect)
	scorer.KeepLogP = true
	for i := range count {
		scorer.Add(estimator.OnlyP(math.Erfc(inflation * math.Abs(z(i)+effect) / math.Sqrt2)))
		if i%1000 == 999 || i == count-1 {
			total.Merge(scorer.Take())
		}
	}
	return &total
}

func zPower(effect, level float64) float64 {
	critical := -distuv.UnitNormal.Quantile(level / 2)
	return distuv.UnitNormal.CDF(effect-critical) + distuv.UnitNormal.CDF(-effect-critical)
}

func adjusted(cell, twin *measure.Statistic, level float64) measure.Estimate {
	return measure.AdjustedPower.Read(cell, measure.Target{Level: level, Twin: twin})
}

// Evenly spaced quantiles stand for the datasets, so all that is left is the error of the bins.
func TestAdjustedPowerUndoesAnyInflation(t *testing.T) {
	const count, effect = 50_000, 2.2
	z := func(i int) float64 { return distuv.UnitNormal.Quantile((float64(i) + 0.5) / count) }
	for _, inflation := range []float64{0.02, 1, 1.5, 10} {
		cell, twin := zTest(count, effect, inflation, z), zTest(count, 0, inflation, z)
		for _, level := range []float64{0.3, 0.05} {
			if got, want := adjusted(cell, twin, level).Value, zPower(effect, level); !(math.Abs(got-want) < 2e-4) {
				t.Errorf("inflated by %v at level %v, it is %v, want %v", inflation, level, got, want)
			}
		}
	}
}

func TestAdjustedPowersErrorIsItsSpreadBetweenSeeds(t *testing.T) {
	const seeds, count, effect, level = 600, 2000, 2.2, 0.05
	var values, variances measure.Sums
	for seed := range uint64(seeds) {
		random := newRandom(seed)
		z := func(int) float64 { return random.NormFloat64() }
		e := adjusted(zTest(count, effect, 1.4, z), zTest(count, 0, 1.4, z), level)
		values.Add(e.Value, 0)
		variances.Add(e.MCSE*e.MCSE, 0)
	}
	mean, seen := new(values.Moments()).MeanOfD(), new(values.Moments()).Variance()
	stated := new(variances.Moments()).MeanOfD()
	t.Logf("SD between seeds %.5f, stated %.5f", math.Sqrt(seen.Value), math.Sqrt(stated.Value))
	testkit.Agrees(t, "the power", mean.Value, zPower(effect, level), mean.MCSE)
	testkit.Agrees(t, "MCSE²", stated.Value, seen.Value, math.Hypot(seen.MCSE, stated.MCSE))
}

func TestAdjustedPowerNeedsATwinWithEnoughReplicates(t *testing.T) {
	random := newRandom(1)
	z := func(int) float64 { return random.NormFloat64() }
	cell := zTest(500, 80, 1, z) // Its p-values are all 0.
	for twin, want := range map[*measure.Statistic]string{
		nil: "{NaN NaN}", zTest(199, 0, 1, z): "{NaN NaN}", zTest(200, 0, 1, z): "{1 0}",
	} {
		if got := adjusted(cell, twin, 0.05); fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

// The critical values are R 4.2's qt(level/2, df, lower.tail = FALSE).
func TestDecisionsAtTinyLevels(t *testing.T) {
	for _, c := range []struct{ level, df, critical float64 }{
		{5e-08, 1.03, 7953191.27545322},
		{5e-08, 2.5, 962.935410583822},
		{5e-08, 8, 19.4852135473164},
		{5e-08, 198, 5.67000039857926},
		{5e-08, 99999, 5.45172908665679},
		{5e-08, 200000, 5.4515197532098},
		{5e-08, 3e+07, 5.45131183323523},
		{1e-12, 1.03, 290167139050.014},
		{1e-12, 2.5, 72976.9342184188},
		{1e-12, 8, 76.011944009909},
		{1e-12, 198, 7.62439946880508},
		{1e-12, 99999, 7.13143114676758},
		{1e-12, 200000, 7.13096896732655},
		{1e-12, 3e+07, 7.1305099287967},
	} {
		scorer := measure.NewScorer(student.NewTests([]float64{c.level}), 0)
		var outcomes []estimator.Outcome
		for _, factor := range []float64{1 - 1e-4, 1 - 1e-8, 1 + 1e-8, 1 + 1e-4} {
			result := estimator.Result{Difference: factor * c.critical, Variance: 1, DF: c.df}
			outcomes = append(outcomes, estimator.ByT(result))
			scorer.Add(outcomes[len(outcomes)-1])
		}
		decisions := measure.Decisions(student.NewTests([]float64{c.level})[0], append(outcomes, estimator.Outcome{}))
		if rejected := scorer.Take().Rejections[0]; rejected != 2 || fmt.Sprint(decisions) != "[0 0 1 1 NaN]" {
			t.Errorf("%+v: %d are rejected, and the decisions are %v", c, rejected, decisions)
		}
		testkit.Close(t, fmt.Sprint("p/level of ", c), outcomes[2].P()/c.level, 1, 1e-6)
	}
}
