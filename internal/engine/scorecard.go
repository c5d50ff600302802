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
	tally    measure.Statistic   // What the scorer came to, once the task is done.
	outcomes []estimator.Outcome // Those of the task, if they are kept.
}

func newScorecard(s *Scoring, options Options, cells []int) *scorecard {
	cells = s.Versus.withReferences(cells)
	c := &scorecard{stages: newStages(&s.Plan, cells), scoring: s, cells: cells, options: options}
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
			col.scorer, col.outcomes = c.scoring.newScorer(cell), nil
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
	results := newResults(t, c.cells, len(c.columns[0]))
	for member := range results {
		c.finish(member, &results[member])
	}
	if c.options.Report != nil { // The task is then one whole block of one cell.
		if err := c.addReported(ctx, t.blocks[0], &results[0]); err != nil {
			return nil, err
		}
	}
	c.scoring.Versus.pair(results[:len(t.cells)], results, c.subtract)
	if !passesOn { // A result may wait a while to be collected, so it keeps nothing that is not wanted.
		for i := range results {
			results[i].Outcomes = nil
		}
	}
	return results, nil
}

// addReported runs the other program on a block, and adds what it reports to the result.
func (c *scorecard) addReported(ctx context.Context, block Block, result *Scored) error {
	all, err := c.options.Report(ctx, block)
	for _, reported := range all {
		reported.Statistic = c.scoring.tally(block.Cell, reported.Outcomes)
		result.Tally.Outside = append(result.Tally.Outside, reported.Outside)
		result.Outcomes = append(result.Outcomes, reported.Outcomes)
	}
	return err
}

// subtract tallies a statistic's paired difference from its reference.
func (c *scorecard) subtract(tally *measure.Statistic, own, reference entry) {
	ours, theirs := own.Outcomes[own.index], reference.Outcomes[reference.index]
	for level, test := range c.scoring.Tests {
		tally.AddDifference(measure.RejectionDifference, level,
			measure.Decisions(test, ours), measure.Decisions(test, theirs))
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

// finish fills in a member's result of the task.
func (c *scorecard) finish(member int, result *Scored) {
	for _, col := range c.own[member] {
		col.tally = col.scorer.Take()
		col.scorer.Release()
	}
	result.Tally.MissingRows = c.missingRows
	for i, col := range c.columns[member] {
		result.Tally.Statistics[i].Merge(col.tally) // A copy, since cells may share the column.
		if c.keep {
			result.Outcomes = append(result.Outcomes, slices.Clip(col.outcomes))
		}
	}
}
