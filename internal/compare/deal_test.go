package compare

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/source/draw"
)

// simulated is the first table of a table scenario with these keys.
func simulated(t *testing.T, keys string) *estimator.FeatureTable {
	t.Helper()
	var sampler draw.TableSampler
	table, _ := sampler.Draw(draw.NewTableSource(&testkit.Scenario(t, keys).Cells[0].Table, 1), 0)
	return table
}

func modelOf(t *testing.T, keys string) *model {
	t.Helper()
	m, err := newModel(t.Context(), simulated(t, keys), 0.05, 0)
	testkit.Must(t, err)
	return m
}

func classMeans(values []float64, size1 int) (one, two float64) {
	return stat.Mean(observed(values[:size1]), nil), stat.Mean(observed(values[size1:]), nil)
}

func gapShare(table *estimator.FeatureTable, class int) float64 {
	var gaps, all float64
	for _, values := range table.Columns {
		rows := [2][]float64{values[:table.Size1], values[table.Size1:]}[class]
		gaps, all = gaps+float64(len(rows)-len(observed(rows))), all+float64(len(rows))
	}
	return gaps / all
}

func TestOverManyCopiesOnlyTheRealFeaturesDiffer(t *testing.T) {
	const deals = 400
	m := modelOf(t, "features: 40, n: 20, missing: 0.2, real: 0.2, effect: 3")
	if m.own < 8 || m.planted != 2 {
		t.Fatalf("%d own differences and %d planted, want the table's 8 or a few more, and 2", m.own, m.planted)
	}
	d := newDealer(copies{m, condition{reading: Random}}, 1)
	errors := make([][]float64, len(m.features))
	for replicate := range int64(deals) {
		table, truth := d.deal(replicate)
		for i, values := range table.Columns {
			one, two := classMeans(values, table.Size1)
			errors[i] = append(errors[i], one-two-d.differences[i])
			if (truth[i] == measure.Null) != (d.differences[i] == 0) {
				t.Fatalf("feature %d is %v, with a difference of %v", i, truth[i], d.differences[i])
			}
		}
	}
	for i, each := range errors {
		mean, sd := stat.MeanStdDev(each, nil)
		testkit.Agrees(t, m.Names[i]+"'s difference, less the one put in", mean, 0, sd/math.Sqrt(deals))
		if own := m.features[i].difference; own != 0 {
			one, two := classMeans(m.Columns[i], m.Size1)
			testkit.Close(t, "an own difference", own, one-two, 1e-9)
		}
	}
}

func TestAtMostHalfTheFeaturesKeepTheirOwnDifference(t *testing.T) {
	if m := modelOf(t, "features: 21, n: 20, real: 1, effect: 5"); m.own != 10 || m.planted != 1 {
		t.Errorf("%d own differences and %d planted, want 10 and 1", m.own, m.planted)
	}
}

func TestTheDefaultEffectIsJustFoundAtOneInAThousand(t *testing.T) {
	m := modelOf(t, "features: 2, n: 2000, missing: 0.5, real: 0")
	const z = 3.2905 // The two-sided normal quantile. With 2,000 df or more, Student's is within 0.2% of it.
	testkit.Close(t, "the effect", m.effect, z*math.Sqrt(2.0/1000), 0.002)
}

func TestCopiesKeepEachClassesSpread(t *testing.T) {
	m := modelOf(t, "features: 400, correlation: 0, n_1: 15, n_2: 60, sigma_1: 2, sigma_2: 1, missing: 0, real: 0")
	table, _ := newDealer(copies{m, condition{reading: complete}}, 1).deal(0)
	for class, want := range []float64{4, 1} {
		var variances []float64
		for _, values := range table.Columns {
			variances = append(variances, stat.Variance([2][]float64{values[:15], values[15:]}[class], nil))
		}
		mean, sd := stat.MeanStdDev(variances, nil)
		const lostWithTheMeans = 2.0 / 75
		testkit.Agrees(t, "a dealt class's variance", mean, want*(1-lostWithTheMeans), sd/math.Sqrt(400))
	}
}

func TestOnlyTheLowReadingLosesValuesThatADifferenceMovesDown(t *testing.T) {
	m := modelOf(t, "features: 100, n: 20, missing: 0.2, mechanism: mcar-bernoulli, real: 0")
	m.spread, m.effect = [2]float64{1, 1}, 10
	for reading, loses := range map[Reading]bool{Random: false, Low: true} {
		table, truth := newDealer(copies{m, condition{reading: reading}}, 1).deal(0)
		for i, values := range table.Columns {
			seen := observed(values)
			lost := len(seen) < len(observed(m.Columns[i]))
			if lost != (loses && truth[i] == measure.Real && m.features[i].hasGaps) {
				t.Errorf("%s: feature %d, which is %v, lost values: %v", reading, i, truth[i], lost)
			}
			if f := &m.features[i]; slices.Max(seen) > f.centre+slices.Max(observed(f.residuals)) {
				t.Errorf("%s: feature %d was moved up", reading, i)
			}
		}
	}
}

func TestUnequalGapsAreFoundAndMadeAgain(t *testing.T) {
	const design = "features: 300, n: 30, mechanism: mcar-bernoulli, real: 0, "
	both := []Reading{Random, Low}
	if equal := modelOf(t, design+"missing: 0.3"); len(equal.gaps.conditions(both)) != 2 {
		t.Errorf("with equal gaps, the conditions are %v", equal.gaps.conditions(both))
	}
	m := modelOf(t, design+"missing_1: 0.3, missing_2: 0.1")
	se := math.Sqrt(2 * 0.25 / (300 * 30)) // A share's variance is at most 0.25 over its count.
	testkit.Agrees(t, "the extra loss", m.gaps.extraLoss, 1-0.7/0.9, se)

	source := copies{m, condition{reading: Random}}
	before, _ := newDealer(source, 1).deal(0)
	for _, source.condition = range m.gaps.conditions(both)[2:] {
		after, _ := newDealer(source, 1).deal(0)
		loss := func(class int) float64 { return 1 - (1-gapShare(after, class))/(1-gapShare(before, class)) }
		const forPlanted = 0.05 / 2 // Under low, the lower class of each planted feature may lose more.
		if math.Abs(loss(0)-m.gaps.extraLoss) > measure.DecisiveZ*se+forPlanted || loss(1) > forPlanted {
			t.Errorf("%s: the classes lose %.3f and %.3f, want %.3f and none",
				source.condition, loss(0), loss(1), m.gaps.extraLoss)
		}
	}
}

func TestGapsThatAreLowValuesAreToldFromRandomOnes(t *testing.T) {
	const design = "features: 300, n: 20, missing: 0.3, mu_spread: 2, mechanism: "
	for mechanism, low := range map[string]bool{"detection-limit": true, "mcar-bernoulli": false} {
		if got := modelOf(t, design+mechanism).gaps.correlation; got < lowGapsCorrelation != low {
			t.Errorf("%s: the correlation of means and gaps is %.2f", mechanism, got)
		}
	}
}

func TestQuantilesAreRs(t *testing.T) {
	for share, want := range map[float64]float64{0: 1, 0.1: 1.3, 0.5: 3, 1: 8} { // quantile(c(8, 1, 4, 2), share)
		testkit.Close(t, "the quantile", quantile([]float64{8, 1, 4, 2}, share), want, 1e-12)
	}
}

func TestPlantedDifferencesGoEitherWay(t *testing.T) {
	m := modelOf(t, "features: 400, n: 5, missing: 0, real: 0")
	m.planted = 300
	d := newDealer(copies{m, condition{reading: complete}}, 1)
	_, truth := d.deal(0)
	rising := 0.0
	for i, difference := range d.differences {
		if truth[i] == measure.Real && difference > 0 {
			rising++
		}
	}
	testkit.Agrees(t, "the share that rise", rising/300, 0.5, math.Sqrt(0.25/300))
}
