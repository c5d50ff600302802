package pipeline

import (
	"context"
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
)

// adapter shows a one-feature method the columns of a table, one at a time, each as a dataset with one helper.
type adapter struct {
	helpers helpers
	// samples holds each feature's moments after the imputer, if keepsSamples says that a test will read them.
	samples      []estimator.Sample
	keepsSamples bool

	dataset estimator.Dataset
	sample  estimator.Sample
	helper  [1][]float64
}

// EachFeatureImputer applies the one-feature imputer m to every column. A feature keeps its gaps where m fails.
// settings becomes [Imputer.Settings], and builtIn says that m is ours and not a user's.
//
// An [estimator.Method] may assume two observed values in each class, so a user's is not called on a feature with
// fewer. A built-in one that ignores the class doesn't need them. It fills such a feature too, even one that was seen
// in one class alone, as it would in a real analysis.
func EachFeatureImputer(m estimator.Method, settings string, builtIn bool) Imputer {
	blind := m.Counterpart() == estimator.Mean || m.Counterpart() == estimator.Pooled
	// The noise of a linear imputer is drawn along its helper, so it must see the same one beside any test.
	readsHelper := m.UsesHelpers || m.Noise || !builtIn
	fill := func(ctx context.Context, job *Job) error {
		a := &job.adapter
		return a.each(ctx, job, readsHelper || a.keepsSamples, func(feature int, d *estimator.Dataset) {
			d.Completed = job.Completed.Columns[feature]
			hasGaps := int(job.observedMoments[feature].count()) < len(d.S)
			if hasGaps || a.keepsSamples {
				d.Sample.Internal().SetRows(d.S, d.Helpers, d.Size1)
				m.Impute(ctx, d, job.Rand)
			}
			if builtIn && blind && hasGaps && job.observedMoments[feature].fewest() < 2 {
				fillAsOneClass(ctx, &m, d, job.Rand)
			}
			if a.keepsSamples {
				a.samples = append(a.samples, *d.Sample)
			}
		})
	}
	return Imputer{Name: m.Name, Settings: settings, Fill: fill}
}

// fillAsOneClass fills the gaps of d.Completed with m, a built-in imputer that ignores the class, by treating all rows
// as one class. A linear m gives a gap S̄ + â·(H − H̄), fitted on the observed rows, with â = 0 if it uses no helper.
// With noise, it adds a normal draw of variance RSS/df. The gaps stay where the fit fails.
func fillAsOneClass(ctx context.Context, m *estimator.Method, d *estimator.Dataset, rand estimator.Rand) {
	if m.Fill != nil {
		if !m.Fill(ctx, estimator.Table{S: d.Completed, Helpers: d.Helpers, Zero: d.Zero}, rand) {
			copy(d.Completed, d.S)
		}
		return
	}
	var all fit.Class
	helper := d.Helpers[0]
	all.Set(helper, d.S)
	slope, rss, fitted, df := 0.0, all.SS, true, all.Observed-1
	if m.UsesHelpers {
		slope, rss, fitted = fit.Regress(all.SS, all.SH, all.HH)
		df--
	}
	if !fitted || df < 1 {
		return
	}
	for row, x := range d.S {
		if math.IsNaN(x) {
			d.Completed[row] = all.MeanS + slope*(helper[row]-all.MeanH)
			if m.Noise {
				d.Completed[row] += math.Sqrt(rss/df) * rand.NormFloat64()
			}
		}
	}
}

// Input says how much of a feature a one-feature test reads, so that the costly search for helpers can be skipped for a
// test that reads none.
type Input uint8

// The inputs. Each includes those before it.
const (
	ObservedValues Input = iota
	Helper
	ImputersFit // Only an [EachFeatureImputer] has one.
)

// FeatureTest is a one-feature test, as [estimator.Test] has it.
type FeatureTest = func(context.Context, *estimator.Dataset, estimator.Rand) estimator.Outcome

// EachFeatureTest applies a one-feature test to every column that has two values in each class.
func EachFeatureTest(name, settings string, reads Input, test FeatureTest) Test {
	run := func(ctx context.Context, job *Job) error {
		a := &job.adapter
		return a.each(ctx, job, reads >= Helper, func(feature int, d *estimator.Dataset) {
			if job.observedMoments[feature].fewest() < 2 {
				return
			}
			if reads == ImputersFit {
				d.Completed, *d.Sample = job.Completed.Columns[feature], a.samples[feature]
			} else {
				d.Sample.Internal().SetRows(d.S, d.Helpers, d.Size1)
				d.Sample.Internal().Fill(false, nil) // Nothing of an earlier imputer is left to read.
			}
			job.Outcomes[feature] = test(ctx, d, job.Rand)
		})
	}
	readsFit := reads == ImputersFit
	return Test{Name: name, Settings: settings, IgnoresImputer: !readsFit, Run: run, readsFit: readsFit}
}

// each visits every feature as a dataset, with no moments yet. Its helper is 0 unless withHelper is set.
func (a *adapter) each(ctx context.Context, job *Job, withHelper bool, visit func(int, *estimator.Dataset)) error {
	if withHelper {
		if err := a.helpers.find(ctx, job); err != nil {
			return err
		}
	}
	table, d := job.Observed, &a.dataset
	d.Helpers, d.Size1, d.Sample, d.Zero = a.helper[:], table.Size1, &a.sample, 0
	if table.Log2 {
		d.Zero = math.Inf(-1)
	}
	for feature, values := range table.Columns {
		if err := ctx.Err(); err != nil {
			return err
		}
		d.S, d.Completed = values, nil
		a.helper[0] = column.Zeros(a.helper[0], len(values))
		if withHelper && a.helpers.of[feature] != noHelper {
			copy(a.helper[0], table.Columns[a.helpers.of[feature]])
			standardise(a.helper[0], 0)
		}
		visit(feature, d)
	}
	return nil
}
