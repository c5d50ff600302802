package method

import (
	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/pipeline"
)

// TableSize is the size of a table, and the share of its values that are gaps.
type TableSize struct {
	Rows, Features int
	Missing        float64
}

// TableImputer is how an [Imputer] works on whole tables.
type TableImputer struct {
	New func(Settings) pipeline.Imputer
	// Seconds is roughly the processor time that one table takes.
	Seconds func(Settings, TableSize) float64
	// Check refuses settings that can't work on a table of this size.
	Check func(Settings, TableSize) error

	OneFeature       bool // It is a one-feature imputer, applied column by column.
	LearnsFromOthers bool // It fills a feature from other features, through which it can learn the class.
	SeesClass        bool
}

// TableTest is how a [Statistic] works on whole tables.
type TableTest struct {
	New func(Settings) pipeline.Test
	// Seconds is roughly the processor time that one table takes.
	Seconds func(Settings, TableSize) float64

	IgnoresImputer         bool
	NeedsOneFeatureImputer bool // It reads the imputer's fit, which only a one-feature imputer has.
	LearnsFromOthers       bool // A feature's difference draws on the features that are like it.
	AssumesEqualSpread     bool // It is liberal where the smaller class is the more variable.
}

// usersTables are the table methods that a program has added.
type usersTables struct {
	imputers []estimator.TableImputer
	tests    []estimator.TableTest
}
