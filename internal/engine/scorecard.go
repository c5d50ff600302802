package engine

import (
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/fit"
)

// scorecard applies a cell's statistics.
type scorecard struct {
	outside       func(context.Context, Block) ([]measure.Outside, error)
	collect       func(Scored) error
	keepsOutcomes bool

	columns      []*column // One for each statistic.
	own          []*column // Those that no earlier cell computes.
	readsDataset bool      // One of those has OfDataset.
	current      int

	missingRows float64 // In the piece in hand.
}

// column is one statistic at work.
type column struct {
	Statistic
	rand     estimator.Rand
	scorer   *measure.Scorer
	outcomes []estimator.Outcome // If they are kept.

	finishedTally    measure.Statistic // These two are of the last piece finished.
	finishedOutcomes []estimator.Outcome
}

func (c *scorecard) addColumns(statistics []Statistic, newColumn func(Statistic) *column, shared map[string]*column) {
	for _, statistic := range statistics {
		col := shared[statistic.Shared]
		if col == nil {
			col = newColumn(statistic)
			c.own = append(c.own, col)
			c.readsDataset = c.readsDataset || col.OfMoments == nil
		}
		if statistic.Shared != "" {
			shared[statistic.Shared] = col
		}
		c.columns = append(c.columns, col)
	}
}

func (c *scorecard) observe(ctx context.Context, drawer *Drawer) {
	usual := !c.readsDataset && !c.keepsOutcomes && drawer.allTestable
	c.missingRows += drawer.missingRows
	if !usual {
		for i := 0; i < len(drawer.batch) && ctx.Err() == nil; i++ {
			c.applyAll(ctx, drawer.datasetOf(i))
		}
		return
	}
	for i, col := range c.own {
		c.current = i
		col.applyToBatch(drawer)
	}
}

// applyAll applies every statistic to one dataset.
func (c *scorecard) applyAll(ctx context.Context, dataset *estimator.Dataset) {
	testable := (*fit.Sealed)(dataset.Sample).Data().Testable()
	for i, col := range c.own {
		c.current = i
		var outcome estimator.Outcome
		switch {
		case !testable:
		case col.OfMoments != nil:
			outcome = estimator.ByT(col.OfMoments(dataset.Sample, col.rand))
		default:
			outcome = col.OfDataset(ctx, dataset, col.rand)
		}
		col.scorer.Add(outcome)
		if c.keepsOutcomes {
			col.outcomes = append(col.outcomes, outcome)
		}
	}
}

// applyToBatch is the fast path: a statistic with OfMoments, on a batch that can all be tested.
func (col *column) applyToBatch(drawer *Drawer) {
	batch := drawer.batch
	results := drawer.results[:len(batch)]
	drawer.replicate = drawer.first
	for i := range batch {
		results[i] = col.OfMoments((*estimator.Sample)(&batch[i]), col.rand)
		drawer.replicate++
	}
	col.scorer.AddResults(results)
}

func (c *scorecard) running() string { return c.own[c.current].Name }

func (c *scorecard) finish(ctx context.Context, block Block) (collect func() error, err error) {
	for _, col := range c.own {
		col.finishedTally = col.scorer.Take()
		col.finishedOutcomes, col.outcomes = col.outcomes, nil
	}
	tally := &measure.Cell{Replicates: block.Count, MissingRows: c.missingRows}
	tally.Statistics = make([]measure.Statistic, len(c.columns))
	scored := Scored{Block: block, Tally: tally}
	for i, col := range c.columns {
		if col.Shared == "" {
			tally.Statistics[i] = col.finishedTally
		} else {
			tally.Statistics[i].Merge(col.finishedTally) // A copy for each cell.
		}
		if c.keepsOutcomes {
			scored.Outcomes = append(scored.Outcomes, col.finishedOutcomes)
		}
	}
	if c.outside != nil {
		tally.Outside, err = c.outside(ctx, block)
	}
	c.missingRows = 0
	step := c.collect // The step must not keep the scorers alive.
	return func() error { return step(scored) }, err
}
