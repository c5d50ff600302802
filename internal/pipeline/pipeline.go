// Package pipeline takes a whole table to its discoveries:
//
//	table → leave out sparse features → imputer → test → p → q → selection
//
// A model's tables, dealt copies of a real table, and the user's own labels all go through it, so what is measured is
// what is run. A [Plan] lists pipelines, and a [Worker] runs them all on one table after another. They share work:
// an imputer fills a table once for all its tests, and a test that ignores the imputer runs once for all imputers.
// Each method draws from a stream keyed by its name, so its result doesn't depend on its neighbours in the plan.
package pipeline

import (
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/gram"
)

// Imputer is a pipeline's first step.
type Imputer struct {
	Name string // It keys the imputer's random stream.
	// Settings tells apart imputers of one name, such as those with 5 donors and with 10.
	Settings string
	// Fill fills the gaps of job.Completed, which starts as a copy of job.Observed. Nil leaves them.
	Fill func(ctx context.Context, job *Job) error
}

// None is the imputer that fills nothing.
var None = Imputer{Name: "none"}

// Test is a pipeline's second step.
type Test struct {
	Name, Settings string // As an [Imputer]'s.
	// IgnoresImputer says that Run reads job.Observed alone.
	IgnoresImputer bool
	// Run sets job.Outcomes, which start undefined. It changes neither table.
	Run func(ctx context.Context, job *Job) error

	readsFit bool // It reads the fit that a one-feature imputer made for each feature.
}

// Pipeline is an imputer and a test. Benjamini and Hochberg's selection follows every one.
type Pipeline struct {
	Imputer Imputer
	Test    Test
}

// Plan is the pipelines to run on each table.
type Plan struct {
	Pipelines   []Pipeline
	MinObserved float64 // See [Keeps].

	// Seed and Source key the methods' random streams. Source describes where the tables come from, and is empty
	// for the user's own table with its own labels.
	Seed   uint64
	Source string
}

// Job is what an imputer or a test works on. Its tables hold only the features that were kept.
type Job struct {
	Observed, Completed *estimator.FeatureTable
	Outcomes            []estimator.Outcome // One for each feature.
	Rand                estimator.Rand

	observedMoments []classMoments
	filledMoments   []classMoments // Empty until [Job.completedMoments] is asked for them.
	shuffleSeed     uint64
	scratch
}

// Keeps reports whether methods are shown a feature that has observed[T] values in the sizes[T] rows of class T.
// It needs two values in all, and a share minObserved of the rows of some class.
func Keeps(observed, sizes [2]int, minObserved float64) bool {
	share := func(class int) float64 { return float64(observed[class]) / float64(sizes[class]) }
	return observed[0]+observed[1] >= 2 && (share(0) >= minObserved || share(1) >= minObserved)
}

// Kept is the part of a table that [Keeps] shows to methods. It shares the table's columns.
func Kept(whole *estimator.FeatureTable, minObserved float64) *estimator.FeatureTable {
	w := Worker{plan: Plan{MinObserved: minObserved}}
	w.keep(whole)
	return &w.observed
}

// Result is what a pipeline found in a table. Its slices follow the table's features, those left out included.
type Result struct {
	Outcomes []estimator.Outcome
	P, Q     []float64 // NaN where a feature is untested.
	Order    []int32   // The tested features, by rising p.
}

// Selected lists the discoveries at a level, by rising p.
func (r *Result) Selected(level float64) []int32 {
	count := 0
	for count < len(r.Order) && Selects(r.Q[r.Order[count]], level) {
		count++
	}
	return r.Order[:count]
}

// scratch is the built-in methods' memory, which one table leaves to the next.
type scratch struct {
	adapter     adapter
	neighbours  neighbours
	nearRows    nearRows
	lowRank     lowRank
	moderator   moderator
	learner     learner
	permutation permutation
	packed      gram.Vectors   // A whole table, for the one imputer that is at work.
	pattern     column.Pattern // Of the column at hand.
	rowMoments  []moments      // For [SampleDownshift].
	shown       tableCopy      // For a user's method.
}
