package engine

import (
	"context"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
)

// scorecard is a worker that applies the statistics of some cells of a group.
type scorecard struct {
	*stages
	scoring *Scoring
	cells   []int // Each member's index in the plan. The task's cells come first, and then their references.
	options Options
	job     *Job
	columns [][]*column // For each member, one for each of its statistics.
	own     [][]*column // For each member, those that no earlier member computes.
	keep    bool        // Outcomes are kept in this task.
	results [largestBatch]estimator.Result
}

// column is one statistic at work.
type column struct {
	Statistic
	rand     estimator.Rand
	scorer   *measure.Scorer     // Of the task in hand.
	outcomes []estimator.Outcome // Likewise, if they are kept.

	doneTally    measure.Statistic // These two are of the last task done.
	doneOutcomes []estimator.Outcome
}

func newScorecard(s *Scoring, options Options, job *Job, cells []int) *scorecard {
	cells = s.Versus.withReferences(cells)
	c := &scorecard{stages: newStages(&s.Plan, cells), scoring: s, cells: cells, options: options, job: job}
	shared := map[string]*column{}
	for _, cell := range cells {
		var all, own []*column
		for _, statistic := range s.Statistics(cell) {
			col := shared[statistic.Shared]
			if col == nil || statistic.Shared == "" {
				col = &column{Statistic: statistic, rand: c.newRand("statistic " + statistic.Name)}
				own, shared[statistic.Shared] = append(own, col), col
			}
			all = append(all, col)
		}
		c.columns, c.own = append(c.columns, all), append(c.own, own)
	}
	return c
}

// do does a task. Where that cuts a cell's block, the cell's result has only the task's part of it.
func (c *scorecard) do(ctx context.Context, t task) ([]Scored, error) {
	passesOn := c.options.KeepOutcomes || t.cutsBlocks // The outcomes go out with the results.
	c.keep = passesOn || c.scoring.Versus != nil
	for member, cell := range c.cells {
		for _, col := range c.own[member] {
			col.scorer = c.scoring.newScorer(cell)
		}
	}
	err := c.run(ctx, c.scoring.Skip+t.first, t.end-t.first, func(member int) {
		for _, col := range c.own[member] {
			c.apply(ctx, col)
		}
	})
	if err != nil {
		return nil, err
	}
	results := make([]Scored, len(c.cells))
	for member, cell := range c.cells {
		part := c.job.blockAt(cell, t.first)
		part.First, part.Count = t.first, t.end-t.first
		results[member] = c.finish(member, part)
	}
	for i := range t.cells {
		if err := c.addReported(ctx, &results[i]); err != nil {
			return nil, err
		}
	}
	if c.scoring.Versus != nil {
		c.pair(results[:len(t.cells)], results)
	}
	if !passesOn { // A result may wait a while to be collected, so it keeps nothing that is not wanted.
		for i := range results {
			results[i].Outcomes, results[i].Reported = nil, nil
		}
	}
	return results, nil
}

// addReported runs the other program, if there is one, on a block, and tallies what it reports.
func (c *scorecard) addReported(ctx context.Context, block *Scored) (err error) {
	if c.options.Report == nil {
		return nil
	}
	block.Reported, err = c.options.Report(ctx, block.Block)
	for _, reported := range block.Reported {
		reported.Statistic = c.scoring.tally(block.Cell, reported.Outcomes)
		block.Tally.Outside = append(block.Tally.Outside, reported.Outside)
	}
	return err
}

// pair tallies the paired differences of some results. Their references are among all.
func (c *scorecard) pair(results, all []Scored) {
	outcomes := func(at entry) []estimator.Outcome {
		if at.outside {
			return at.of.Reported[at.index].Outcomes
		}
		return at.of.Outcomes[at.index]
	}
	for own, reference := range c.scoring.Versus.pairs(results, all) {
		for level, test := range c.scoring.Tests {
			own.tally().AddDifference(measure.RejectionDifference, level,
				measure.Decisions(test, outcomes(own)), measure.Decisions(test, outcomes(reference)))
		}
	}
}

// apply applies one statistic to the batch.
func (c *scorecard) apply(ctx context.Context, col *column) {
	c.statistic = col.Name
	// The usual case is worth a loop of its own.
	if col.OfMoments != nil && c.allTestable && !c.keep && !col.scorer.KeepLogP {
		batch := c.batch
		results := c.results[:len(batch)]
		c.replicate = c.first
		for i := range batch {
			results[i] = col.OfMoments(&batch[i], col.rand)
			c.replicate++
		}
		col.scorer.AddResults(results)
		return
	}
	for i := 0; i < len(c.batch) && ctx.Err() == nil; i++ {
		var outcome estimator.Outcome
		switch dataset := c.at(i); {
		case !dataset.Sample.Internal().Testable():
		case col.OfMoments != nil:
			outcome = estimator.ByT(col.OfMoments(dataset.Sample, col.rand))
		default:
			outcome = col.OfDataset(ctx, dataset, col.rand)
		}
		col.scorer.Add(outcome)
		if c.keep {
			col.outcomes = append(col.outcomes, outcome)
		}
	}
}

// finish gives a member's results of the task.
func (c *scorecard) finish(member int, part Block) Scored {
	for _, col := range c.own[member] {
		col.doneTally, col.doneOutcomes, col.outcomes = col.scorer.Take(), col.outcomes, nil
		col.scorer.Release()
	}
	columns := c.columns[member]
	scored := Scored{Block: part, Tally: &measure.Cell{
		Replicates: part.Count, MissingRows: c.missingRows, Statistics: make([]measure.Statistic, len(columns)),
	}}
	for i, col := range columns {
		scored.Tally.Statistics[i].Merge(col.doneTally) // A copy, since cells may share the column.
		if c.keep {
			scored.Outcomes = append(scored.Outcomes, slices.Clip(col.doneOutcomes))
		}
	}
	return scored
}
