package measure_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/student"
)

var (
	levels = []float64{0.05, 0.3}
	all    = measure.OneFeature.Measures
)

// score tallies outcomes in blocks of some sizes, and the rest in one more.
func score(outcomes []estimator.Outcome, effect float64, blocks ...int) (total measure.Statistic) {
	scorer := measure.NewScorer(student.NewTests(levels), effect)
	for _, size := range append(blocks, len(outcomes)) {
		size = min(size, len(outcomes))
		for _, outcome := range outcomes[:size] {
			scorer.Add(outcome)
		}
		outcomes = outcomes[size:]
		total.Merge(scorer.Take())
	}
	return total
}

func read(outcomes []estimator.Outcome, effect, unit float64, level int, blocks ...int) measure.Measures {
	target := measure.Target{Level: levels[level], LevelIndex: level, Effect: effect, Unit: unit}
	return measure.OneFeature.Read(new(score(outcomes, effect, blocks...)), int64(len(outcomes)), target)
}

// skewed are biased results with a skewed Δ and a V that depends on it. A run of them shares one df.
func skewed(seed uint64, count int) (outcomes []estimator.Outcome) {
	random, df := newRandom(seed), 7.0
	for i := range count {
		if i > count/2 {
			df = 2 + 30*random.Float64()
		}
		difference := random.ChiSquared(3)/2 - 1.2
		variance := 0.3 + 0.1*math.Abs(difference) + random.Float64()
		outcomes = append(outcomes, estimator.ByT(estimator.Result{Difference: difference, Variance: variance, DF: df}))
	}
	return outcomes
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// byDefinition is, for each measure that is a mean, the value that one replicate gives.
func byDefinition(r estimator.Result, effect, unit, level float64) map[*measure.Measure]float64 {
	half := distuv.StudentsT{Sigma: 1, Nu: r.DF}.Quantile(1-level/2) * math.Sqrt(r.Variance)
	miss := (r.Difference - effect) * unit
	return map[*measure.Measure]float64{
		measure.RejectionRate:  oneIf(math.Abs(r.Difference) > half),
		measure.RejectionUpper: oneIf(r.Difference > half),
		measure.Coverage:       oneIf(r.Difference-half <= effect && effect <= r.Difference+half),
		measure.IntervalWidth:  2 * half * unit,
		measure.Bias:           miss,
		measure.MSE:            miss * miss,
	}
}

func TestEachMeanAndItsErrorFollowTheDefinition(t *testing.T) {
	const defined, unit = 700, 3
	outcomes := skewed(1, defined)
	undefined := []estimator.Outcome{{}, estimator.ByT(estimator.Result{Difference: math.Inf(1), Variance: 1, DF: 3})}
	withUndefined := slices.Concat(outcomes[:100], undefined, outcomes[100:])
	for _, effect := range []float64{0, -0.6} {
		for level := range levels {
			values := map[*measure.Measure][]float64{}
			for _, outcome := range outcomes {
				for m, value := range byDefinition(outcome.Result(), effect, unit, levels[level]) {
					values[m] = append(values[m], value)
				}
			}
			got := read(withUndefined, effect, unit, level, 1, 0, 64, 65, 300)
			if got.Undefined != 2 || got.Defined() != defined {
				t.Errorf("%d replicates are defined, and %d not", got.Defined(), got.Undefined)
			}
			for m, values := range values {
				mean, variance := stat.MeanVariance(values, nil)
				if m.Scale == measure.Share { // The binomial error divides by R.
					variance = stat.PopVariance(values, nil)
				}
				what := fmt.Sprint(m.Name, " at effect ", effect, " and level ", levels[level])
				testkit.Close(t, what, got.Of(m).Value, mean, 1e-7)
				testkit.Close(t, what+": its MCSE", got.Of(m).MCSE, math.Sqrt(variance/defined), 1e-7)
			}
		}
	}
}

func TestResultsMayComeOneByOneOrManyAtOnce(t *testing.T) {
	outcomes := skewed(5, 900)
	results := make([]estimator.Result, len(outcomes))
	for i := range outcomes {
		if i%47 == 0 {
			outcomes[i] = estimator.ByT(estimator.Result{Difference: math.NaN(), Variance: 1, DF: 7})
		}
		results[i] = outcomes[i].Result()
	}
	want := score(outcomes, 0.3)
	for _, size := range []int{1, 16, 128, 900} {
		scorer := measure.NewScorer(student.NewTests(levels), 0.3)
		for some := range slices.Chunk(results, size) {
			scorer.AddResults(some)
		}
		if got := scorer.Take(); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%d at a time give %v, want %v", size, got, want)
		}
	}
}

// The critical value is interpolated, so a t that nearly equals it must go by its p-value.
func TestATOnEitherSideOfTheCriticalValue(t *testing.T) {
	for _, df := range []float64{1.3, 7, 198} {
		critical := math.Sqrt(student.CriticalSquared(levels[0], df))
		var outcomes []estimator.Outcome
		for _, factor := range []float64{1 - 1e-12, 1 + 1e-12, -1 + 1e-12, -1 - 1e-12} {
			outcomes = append(outcomes, estimator.ByT(estimator.Result{Difference: 2 * factor * critical, Variance: 4,
				DF: df}))
		}
		if got := read(outcomes, 0, 1, 0); got.Judged.Value != 0.5 || got.Of(measure.RejectionUpper).Value != 0.25 {
			t.Errorf("at df %v: %v", df, got.Values)
		}
	}
}

func TestEachErrorIsTheSpreadBetweenRuns(t *testing.T) {
	const runs, replicates = 400, 2000
	values, errors := make([]measure.Sums, len(all)), make([]measure.Sums, len(all))
	scorer := measure.NewScorer(student.NewTests(levels), 0.2)
	for run := range uint64(runs) {
		for _, outcome := range skewed(run, replicates) {
			scorer.Add(outcome)
		}
		target := measure.Target{Level: levels[0], Effect: 0.2, Unit: 2}
		got := measure.OneFeature.Read(new(scorer.Take()), replicates, target)
		for i, e := range got.Values {
			values[i].Add(e.Value, 0)
			errors[i].Add(e.MCSE*e.MCSE, 0)
		}
	}
	for i, m := range all {
		seen, stated := new(values[i].Moments()).Variance(), new(errors[i].Moments()).MeanOfD()
		testkit.Agrees(t, m.Name+": MCSE²", stated.Value, seen.Value, math.Hypot(seen.MCSE, stated.MCSE))
	}
}

func valued(m measure.Measures) (names []string) {
	// Later ones have their own tests.
	for i, e := range m.Values[:slices.Index(all, measure.RejectionUpper)+1] {
		if !math.IsNaN(e.Value) {
			names = append(names, all[i].Name)
		}
	}
	return names
}

func TestATestWithItsOwnPHasOnlyTheMeasuresThatItsEstimateAllows(t *testing.T) {
	for want, estimate := range map[string]func(difference float64) estimator.Result{
		"[rejection_rate]": func(float64) estimator.Result { return estimator.OnlyP(0).Result() },
		"[rejection_rate bias mse rejection_upper]": func(d float64) estimator.Result {
			return estimator.Result{Difference: d}
		},
		"[rejection_rate variance_ratio bias mse rejection_upper]": func(d float64) estimator.Result {
			return estimator.Result{Difference: d, Variance: 1, DF: 9}
		},
	} {
		var outcomes []estimator.Outcome
		for i := range 100 { // p runs from 0.01 to 1, and Δ changes sign at each step.
			outcomes = append(outcomes, estimator.ByP(float64(i+1)/100, estimate(float64(1-i%2*2))))
		}
		got := read(append(outcomes, estimator.ByP(-0.5, estimate(1)), estimator.ByP(math.NaN(), estimate(1))), 0, 1, 0)
		if fmt.Sprint(valued(got)) != want || got.Undefined != 2 {
			t.Errorf("it has %v with %d undefined, want %s", valued(got), got.Undefined, want)
		}
		testkit.Close(t, "the rate, with p = level rejecting", got.Judged.Value, 0.05, 1e-12)
		if upper := got.Of(measure.RejectionUpper).Value; !math.IsNaN(upper) {
			testkit.Close(t, "the upper tail", upper, 0.03, 1e-12)
		}
	}
}

func TestAnOwnPKeepsADifferenceOfZeroAndADoubledTail(t *testing.T) {
	outcomes := []estimator.Outcome{
		estimator.ByP(1.2, estimator.Result{}), estimator.ByP(0.01, estimator.Result{Difference: 3}),
	}
	if got := read(outcomes, 0, 1, 0); got.Judged.Value != 0.5 || got.Of(measure.Bias).Value != 1.5 {
		t.Errorf("got %+v", got)
	}
}

func TestOutcomesOfBothKindsMayMix(t *testing.T) {
	byT := skewed(2, 200)
	mixed := slices.Clone(byT)
	for i := 0; i < len(mixed); i += 3 {
		mixed[i] = estimator.ByP(byT[i].P(), byT[i].Result())
	}
	got, want := read(mixed, 0, 1, 1), read(byT, 0, 1, 1)
	for _, m := range all {
		if m == measure.Coverage || m == measure.IntervalWidth {
			want.Values[slices.Index(all, m)] = measure.NoEstimate()
		}
		if fmt.Sprint(got.Of(m)) != fmt.Sprint(want.Of(m)) {
			t.Errorf("%s is %v, want %v", m.Name, got.Of(m), want.Of(m))
		}
	}
}

func TestNoMeasureIsInfinite(t *testing.T) {
	result := func(difference, variance, df float64) estimator.Outcome {
		return estimator.ByT(estimator.Result{Difference: difference, Variance: variance, DF: df})
	}
	for name, outcomes := range map[string][]estimator.Outcome{
		"none":           nil,
		"one":            {result(1, 1, 5)},
		"a constant Δ":   {result(1, 1, 5), result(1, 2, 5), result(1, 3, 5)},
		"a huge Δ":       {result(1e200, 1, 5), result(-1e200, 1, 5), result(0, 1, 5)},
		"a huge V":       {result(1, 1e308, 5), result(2, 1e308, 5), result(0, 1, 5)},
		"a tiny spread":  {result(0, 1e100, 5), result(1e-160, 1e100, 5)},
		"a tiny df":      {result(1, 1, 1e-9), result(2, 1, 1e-300), result(3, 1, 0.001)},
		"an infinite df": {result(1, 1, math.Inf(1)), result(2, 1, math.Inf(1))},
	} {
		for _, unit := range []float64{1e-100, 1, 1e100} {
			got := read(outcomes, 0.5, unit, 0)
			numbers := []float64{got.EmpiricalVariance}
			for _, m := range all {
				low, high := got.Interval(m)
				numbers = append(numbers, got.Of(m).Value, got.Of(m).MCSE, low, high)
			}
			if slices.ContainsFunc(numbers, func(x float64) bool { return math.IsInf(x, 0) }) {
				t.Errorf("%s, in a unit of %v: %+v", name, unit, got)
			}
			if len(outcomes) < 2 && (len(valued(got)) > 0 || got.Verdict != measure.Undefined) {
				t.Errorf("%s: it has %v, and the verdict %s", name, valued(got), got.Verdict)
			}
		}
	}
}

// At so few df no t rejects and every interval is the whole line.
func TestATinyDFRejectsNothingAndCoversEverything(t *testing.T) {
	for _, df := range []float64{1e-300, 1e-9, 0.001, 0.01} {
		outcome := estimator.ByT(estimator.Result{Difference: 50, Variance: 1, DF: df})
		got := read([]estimator.Outcome{outcome, outcome}, 0.5, 1, 0)
		if got.Judged.Value != 0 || got.Of(measure.Coverage).Value != 1 {
			t.Errorf("at df %v the rate is %v, and the coverage %v",
				df, got.Judged.Value, got.Of(measure.Coverage).Value)
		}
	}
}

func TestASharesIntervalIsWilsons(t *testing.T) {
	got := read(skewed(3, 263), 0.4, 1, 1)
	want := measure.NewRate(measure.Events(got.Of(measure.Coverage).Value, 263), 263)
	if low, high := got.Interval(measure.Coverage); low != want.Low || high != want.High || low+high == 2*want.Value {
		t.Errorf("got %v to %v, want %+v", low, high, want)
	}
}

func TestEachMeasureIsDeclaredWhole(t *testing.T) {
	for i, m := range all {
		if measure.OneFeature.Named(m.Name) != m || m.Label == "" || (m.Tally == nil) == (m.Read == nil) {
			t.Errorf("%s needs a name of its own, a Label, and one of Tally and Read", m.Name)
		}
		if m.Release < all[max(i-1, 0)].Release {
			t.Errorf("%s comes after a measure of a later release, which would move that one's columns", m.Name)
		}
	}
}

func TestOutsideTalliesMergeByNameAndAlpha(t *testing.T) {
	outside := func(name string, alpha float64, count int) measure.Outside {
		return measure.Outside{Name: name, Alpha: alpha, Lines: int64(count), Statistic: score(skewed(4, count), 0)}
	}
	nan := math.NaN()
	var total measure.Cell
	total.Merge(&measure.Cell{Outside: []measure.Outside{outside("a", nan, 1), outside("b", 1, 2)}})
	total.Merge(&measure.Cell{Outside: []measure.Outside{outside("b", 2, 4), outside("a", nan, 8),
		outside("b", 1, 16)}})
	var got []string
	for _, o := range total.Outside {
		got = append(got, fmt.Sprint(o.Name, " ", o.Alpha, o.Lines, o.Moments.Count))
	}
	if want := []string{"a NaN 9 9", "b 1 18 18", "b 2 4 4"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
