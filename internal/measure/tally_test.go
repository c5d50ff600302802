package measure_test

import (
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/rng"
)

func newRandom(seed uint64) *rng.Stream {
	stream := new(rng.Stream)
	stream.Seek(rng.NewKey(seed, "", "test"), 0)
	return stream
}

func TestMergedMomentsMatchTwoPasses(t *testing.T) {
	random := newRandom(1)
	var ds, vs []float64
	var merged measure.Moments
	for _, size := range []int{0, 1, 500, 2, 0, 3000} {
		var sums measure.Sums
		for range size {
			d := random.ChiSquared(2)
			ds, vs = append(ds, 1e6+d), append(vs, 50+d*d+random.NormFloat64())
			sums.Add(ds[len(ds)-1], vs[len(vs)-1])
		}
		merged.Merge(sums.Moments())
	}
	mean, variance := stat.MeanVariance(ds, nil)
	ratio, influence := stat.Mean(vs, nil)/variance, make([]float64, len(ds))
	for i, d := range ds {
		influence[i] = vs[i] - ratio*(d-mean)*(d-mean)
	}
	testkit.Close(t, "ratio", merged.Ratio().Value, ratio, 1e-8)
	testkit.Close(t, "its MCSE", merged.Ratio().MCSE, stat.StdDev(influence, nil)/variance/math.Sqrt(float64(len(ds))),
		1e-8)
}

func TestAnySplitMergesToTheSameBits(t *testing.T) {
	const blocks = 37
	build := func(first, end int64) (tree measure.Tree) {
		for block := first; block < end; block++ {
			tally := &measure.Cell{Replicates: 5, Statistics: []measure.Statistic{score(skewed(uint64(block), 5), 0.3)}}
			tree.Push(measure.Node{First: block, Blocks: 1, Tally: tally})
		}
		return tree
	}
	want := measure.Totals([]measure.Tree{build(0, blocks)})
	for cut := range int64(blocks) {
		joined := build(0, cut)
		for _, node := range build(cut, blocks) {
			joined.Push(node)
		}
		if got := measure.Totals([]measure.Tree{joined}); !reflect.DeepEqual(got, want) {
			t.Errorf("a cut at %d gives %v, want %v", cut, got[0], want[0])
		}
	}
}

// The values are R 4.5's prop.test(81, 263, correct = FALSE).
func TestWilsonInterval(t *testing.T) {
	rate := measure.NewRate(81, 263)
	testkit.Close(t, "low", rate.Low, 0.2552885, 1e-6)
	testkit.Close(t, "high", rate.High, 0.3662096, 1e-6)
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		rejections, defined int64
		effect              float64
		want                measure.Verdict
	}{
		{5000, 1e5, 0, measure.Calibrated}, {5450, 1e5, 0, measure.Inconclusive},
		{5700, 1e5, 0, measure.Liberal}, {4300, 1e5, 0, measure.Conservative},
		{199, 199, 0, measure.Inconclusive}, {200, 200, 0, measure.Liberal},
		{1, 1, 0, measure.Undefined}, {5000, 1e5, 1, measure.Power},
	} {
		tally := measure.NewStatistic(1)
		tally.Moments.Count, tally.Rejections[0] = c.defined, c.rejections
		target := measure.Target{Level: 0.05, Effect: c.effect, Unit: 1}
		if got := measure.OneFeature.Read(&tally, 1e5, target).Verdict; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

// With few events and unequal runs, a plain z would raise false alarms. This sums the exact chance of one.
func TestCompareRatesHoldsItsLevelFarInTheTail(t *testing.T) {
	const threshold, level = 4.4172, 1e-5
	poisson := func(k int64, mean float64) float64 {
		logFactorial, _ := math.Lgamma(float64(k + 1))
		return math.Exp(float64(k)*math.Log(mean) - mean - logFactorial)
	}
	for _, means := range [][2]float64{{0.05, 5}, {1, 100}, {10, 10}, {30, 300}} {
		alarm := 0.0
		for a := range int64(100) {
			for b := range int64(500) {
				if math.Abs(measure.CompareRates(a, int64(means[0]*1e6), b, int64(means[1]*1e6))) > threshold {
					alarm += poisson(a, means[0]) * poisson(b, means[1])
				}
			}
		}
		if alarm > level || alarm == 0 {
			t.Errorf("with %v events expected, the chance of an alarm is %v", means, alarm)
		}
	}
}
