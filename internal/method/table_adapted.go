package method

import (
	"cmp"
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/pipeline"
)

// adaptImputer returns the entry of a one-feature imputer, as it is applied to each column of a table.
func adaptImputer(entry Imputer) *Imputer {
	readsHelper := entry.New(Settings{}).UsesHelpers || entry.Origin == Users
	entry.Table = &TableImputer{
		New: func(s Settings) pipeline.Imputer {
			return pipeline.EachFeatureImputer(entry.New(s), settingsText(s, entry.Reads), entry.Origin == BuiltIn)
		},
		// The helper's gaps all tie at 0, which slows a search or a tree about as much as a second helper does.
		Seconds: columnSeconds(entry.Work, 2, readsHelper),
		Check:   anySize,

		OneFeature: true, LearnsFromOthers: readsHelper, SeesClass: entry.Fit.SeesClass(),
	}
	return &entry
}

// adaptStatistic returns the entry of a one-feature statistic, as it is applied to each column of a table.
func adaptStatistic(entry Statistic) *Statistic {
	if entry.Name == pipeline.Naive.Name { // It needs no fit, so a table has its own, which follows any imputer.
		entry.Table = &TableTest{New: fixed(pipeline.Naive), Seconds: tSeconds, AssumesEqualSpread: true}
		return &entry
	}
	reads := pipeline.ImputersFit
	switch {
	case entry.OwnFit != nil && *entry.OwnFit == fit.ClassMean:
		reads = pipeline.ObservedValues
	case entry.OwnFit != nil, entry.Needs == estimator.ObservedRows:
		reads = pipeline.Helper
	}
	seconds := columnSeconds(entry.Work, 1, reads >= pipeline.Helper)
	entry.Table = &TableTest{
		New: func(s Settings) pipeline.Test {
			test := featureTest(entry.New(forOneFeature(s)))
			return pipeline.EachFeatureTest(entry.Name, settingsText(s, entry.Reads), reads, test)
		},
		Seconds: func(s Settings, size TableSize) float64 {
			return seconds(forOneFeature(s), size) + tSeconds(s, size)
		},

		IgnoresImputer: reads != pipeline.ImputersFit, NeedsOneFeatureImputer: reads == pipeline.ImputersFit,
		LearnsFromOthers: reads == pipeline.Helper,
	}
	return &entry
}

// forOneFeature turns a table's settings into those that a one-feature statistic understands.
func forOneFeature(s Settings) Settings {
	s.Permutations = cmp.Or(s.Permutations, DefaultPermutations)
	return s
}

func featureTest(statistic engine.Statistic) pipeline.FeatureTest {
	if statistic.OfMoments == nil {
		return statistic.OfDataset
	}
	return func(_ context.Context, d *estimator.Dataset, rand estimator.Rand) estimator.Outcome {
		return estimator.ByT(statistic.OfMoments(d.Sample, rand))
	}
}

// columnSeconds is the Seconds of a one-feature method that does some work on each column.
func columnSeconds(work Work, helpers float64, readsHelper bool) func(Settings, TableSize) float64 {
	return func(s Settings, size TableSize) float64 {
		seconds, rows := eachValue(25)(s, size), float64(size.Rows)
		if readsHelper {
			seconds += searchSeconds(size)
		}
		if work != nil {
			column := Size{Observed: rows * (1 - size.Missing), Missing: rows * size.Missing, Helpers: helpers}
			seconds += float64(size.Features) * work(s, column) / engine.WorkInASecond
		}
		return seconds
	}
}
