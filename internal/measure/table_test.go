package measure_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
)

// findings selects the given number of features, from the smallest p.
func findings(truth []measure.Truth, p []float64, selected int) *measure.Findings {
	f := &measure.Findings{Truth: truth, P: p, Level: 0.05}
	for feature := range p {
		if !math.IsNaN(p[feature]) {
			f.Tested = append(f.Tested, int32(feature))
		}
	}
	slices.SortFunc(f.Tested, func(a, b int32) int { return cmp.Compare(p[a], p[b]) })
	f.Selected = f.Tested[:min(selected, len(f.Tested))]
	return f
}

func TestATablesMeasuresByHand(t *testing.T) {
	const null, planted, incidental = measure.Null, measure.Real, measure.Incidental
	nan := math.NaN()
	truth := []measure.Truth{planted, null, incidental, planted, null, null, planted, null}
	p := []float64{0.001, 0.002, 0.003, 0.05, 0.05, 0.9, nan, nan}
	for name, c := range map[string]struct {
		findings *measure.Findings
		want     []float64 // fdr, sensitivity, selected, untested, auc and rejection_rate.
	}{
		"every truth":   {findings(truth, p, 3), []float64{1. / 3, 1. / 3, 3, 0.25, 7. / 12, 2. / 3}},
		"none selected": {findings(truth, p, 0), []float64{0, 0, 0, 0.25, 7. / 12, 2. / 3}},
		"none real":     {findings(truth[4:6], p[4:6], 1), []float64{1, nan, 1, 0, nan, 0.5}},
		"none tested":   {findings(truth[6:], p[6:], 0), []float64{0, 0, 0, 1, 0.5, nan}},
	} {
		for i, m := range measure.Tables.Measures {
			if got := m.Score(c.findings); fmt.Sprintf("%.12f", got) != fmt.Sprintf("%.12f", c.want[i]) {
				t.Errorf("%s: %s is %v, want %v", name, m.Name, got, c.want[i])
			}
		}
	}
}

func TestAUCCountsEveryPair(t *testing.T) {
	random := newRandom(1)
	for range 200 {
		truth, p := make([]measure.Truth, 30), make([]float64, 30)
		for i := range p {
			truth[i], p[i] = measure.Truth(i%3), math.Floor(8*random.Float64())/8
			if random.Float64() < 0.2 {
				p[i] = math.NaN()
			}
		}
		last := func(p float64) float64 { return cmp.Or(2*oneIf(math.IsNaN(p)), p) }
		wins := 0.0
		for planted := 1; planted < len(p); planted += 3 {
			for null := 0; null < len(p); null += 3 {
				wins += float64(1+cmp.Compare(last(p[null]), last(p[planted]))) / 2
			}
		}
		testkit.Close(t, fmt.Sprint("the AUC of ", p), measure.AUC.Score(findings(truth, p, 0)), wins/100, 1e-12)
	}
}

func TestAPipelinesMeasureIsAMeanOverTheTablesThatHaveOne(t *testing.T) {
	random, truth := newRandom(2), []measure.Truth{measure.Null, measure.Null, measure.Real}
	var total measure.Statistic
	values := map[*measure.Measure][]float64{}
	for range 10 {
		block := measure.Statistic{Moments: measure.Moments{Count: 30}}
		for range 30 {
			p := []float64{random.Float64() / 5, random.Float64() / 5, random.Float64() / 5}
			if p[0] < 0.04 {
				p[0], p[1] = math.NaN(), math.NaN()
			}
			f := findings(truth, p, int(4*random.Float64()))
			block.AddTable(f, 1, new(measure.Scores))
			for _, m := range measure.Tables.Measures {
				values[m] = append(values[m], m.Score(f))
			}
		}
		total.Merge(block)
	}
	got := measure.Tables.Read(&total, 300, measure.Target{Level: 0.05, LevelIndex: 1})
	for m, values := range values {
		values = slices.DeleteFunc(values, math.IsNaN)
		mean, sd := stat.MeanStdDev(values, nil)
		testkit.Close(t, m.Name, got.Of(m).Value, mean, 1e-12)
		testkit.Close(t, m.Name+"'s MCSE", got.Of(m).MCSE, sd/math.Sqrt(float64(len(values))), 1e-9)
	}
	fdr := got.Of(measure.FDR)
	testkit.Close(t, "the interval's upper end", got.Judged.High, fdr.Value+1.959964*fdr.MCSE, 1e-6)
}

func TestVerdictsOnAFalseDiscoveryRate(t *testing.T) {
	for _, c := range []struct {
		fdr, mcse float64
		tables    int64
		want      measure.Verdict
	}{
		{0.052, 0.0015, 1000, measure.Controlled}, {0.0522, 0.0015, 1000, measure.Inconclusive},
		{0.0578, 0.0015, 1000, measure.Inconclusive}, {0.058, 0.0015, 1000, measure.Liberal},
		{0, 0, 200, measure.Controlled}, {0, 0, 199, measure.Inconclusive}, {0.9, 0.01, 199, measure.Inconclusive},
		{math.NaN(), math.NaN(), 1, measure.Undefined},
	} {
		values := make([]measure.Estimate, len(measure.Tables.Measures))
		values[0] = measure.Estimate{Value: c.fdr, MCSE: c.mcse}
		rate := measure.Tables.Restore(c.tables, 0, values).Judged
		if got := measure.Tables.Judge(rate, c.tables, measure.Target{Level: 0.05}); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAPairedDifferenceIsOverTheReplicatesWhereBothAreDefined(t *testing.T) {
	nan := math.NaN()
	got := measure.Paired([]float64{1, 1, 0, nan, 1, 1}, []float64{0, 1, 1, 0, nan, 0})
	testkit.Close(t, "the difference", got.Value, 0.25, 1e-12)
	testkit.Close(t, "its MCSE", got.MCSE, stat.StdDev([]float64{1, 0, -1, 1}, nil)/2, 1e-12)
	if same := measure.Paired(slices.Repeat([]float64{0.1}, 1000), make([]float64, 1000)); same.MCSE != 0 {
		t.Errorf("a constant has an MCSE of %v", same.MCSE)
	}
}
