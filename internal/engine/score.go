package engine

import (
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/student"
)

// Statistic is a test as the engine applies it. It has OfMoments, which is the fast path, or else OfDataset.
type Statistic struct {
	Name      string // It keys the statistic's random stream, so that none disturbs another.
	OfMoments func(*estimator.Sample, estimator.Rand) estimator.Result
	OfDataset func(context.Context, *estimator.Dataset, estimator.Rand) estimator.Outcome
	// Shared is empty if the outcome depends on the imputer. Otherwise it is a key made of the statistic's name and
	// settings, and the cells of a group that have the same key compute the statistic only once.
	Shared string
}

// Scoring is a plan that applies statistics to one feature, and tallies their measures.
type Scoring struct {
	Plan
	Statistics func(cell int) []Statistic // As many in every cell.
	Tests      []*student.Test            // One for each level.
	Versus     *Versus                    // If set, paired differences are tallied too.
	KeepLogP   bool                       // A histogram of each statistic's p-values is tallied too.
}

// Job lays out the scoring's work.
func (s Scoring) Job(options Options) Job {
	const mostTallies = 4096 // In one task, which bounds the memory of those that wait to be collected.
	most := min(max(mostTallies/max(len(s.Statistics(0))*len(s.Tests), 1), 1), mostShared)
	// Outcomes are written, and programs run, cell by cell.
	if options.KeepOutcomes || options.Report != nil {
		most = 1
	}
	job := s.job(most, false)
	job.newWorker = func(cells []int) worker[task, []Scored] { return newScorecard(&s, options, cells).do }
	job.retally = s.tally
	return job
}

func (s *Scoring) newScorer(cell int) *measure.Scorer {
	p := &s.Cells[cell].Population
	scorer := measure.NewScorer(s.Tests, p.Effect()/p.SD(0))
	scorer.KeepLogP = s.KeepLogP
	return scorer
}

// tally tallies some outcomes of a cell.
func (s *Scoring) tally(cell int, outcomes []estimator.Outcome) measure.Statistic {
	scorer := s.newScorer(cell)
	defer scorer.Release()
	for _, outcome := range outcomes {
		scorer.Add(outcome)
	}
	return scorer.Take()
}
