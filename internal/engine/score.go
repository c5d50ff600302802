package engine

import (
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/internal/source/rng"
)

// Statistic is a test as the engine applies it. It has OfMoments, which is the fast path, or else OfDataset.
type Statistic struct {
	Name      string // It keys the statistic's random stream, so that none disturbs another.
	OfMoments func(*estimator.Sample, estimator.Rand) estimator.Result
	OfDataset func(context.Context, *estimator.Dataset, estimator.Rand) estimator.Outcome
	// Shared, if set, says that the outcome doesn't depend on the imputer. It is then computed once for all
	// the cells of a group in which this text is the same.
	Shared string
}

// Scoring is a plan that applies statistics, and tallies their measures.
type Scoring struct {
	Plan
	Statistics   func(cell int) []Statistic // As many in every cell.
	Tests        []*student.Test            // One for each level.
	KeepOutcomes bool
	// Outside, if set, tallies the statistics that another program computes on a block's datasets.
	Outside func(context.Context, Block) ([]measure.Outside, error)
}

// Scored is a finished block.
type Scored struct {
	Block
	Tally *measure.Cell
	// Outcomes holds each replicate's outcomes in turn, in units of σ_1, if they are kept.
	Outcomes []estimator.Outcome
}

// Node is the block as a leaf of the merge tree.
func (b *Scored) Node() measure.Node { return measure.Node{First: b.Number, Blocks: 1, Tally: b.Tally} }

// Grouped is the plan, with as much sharing of datasets as the scoring allows.
func (s *Scoring) Grouped() *Plan {
	const mostTallies = 4096 // In one block of a group, which bounds the memory of those waiting their turn.
	plan := s.Plan
	plan.MostShared = min(max(mostTallies/max(len(s.Statistics(0))*len(s.Tests), 1), 1), defaultShared)
	if s.KeepOutcomes || s.Outside != nil { // Outcomes are written cell by cell, and programs run side by side.
		plan.MostShared = 1
	}
	return &plan
}

// Score runs a scoring, and hands each block to collect, one at a time.
func (p Pool) Score(ctx context.Context, s Scoring, collect func(Scored) error) error {
	return p.do(ctx, s.Grouped(), func(cells []int, source *Source) observers {
		statistics, keys := make([][]Statistic, len(cells)), map[string]rng.Key{}
		for i, cell := range cells {
			statistics[i] = s.Statistics(cell)
			for _, statistic := range statistics[i] {
				keys[statistic.Name] = source.key("statistic " + statistic.Name)
			}
		}
		return func(drawer *Drawer) []observer {
			all, shared := make([]observer, len(cells)), map[string]*column{}
			for i := range cells {
				c := &scorecard{scoring: &s, collect: collect}
				c.addColumns(statistics[i], keys, drawer, shared)
				all[i] = c
			}
			return all
		}
	})
}

// Tally runs a whole scoring and returns each cell's total.
func (p Pool) Tally(ctx context.Context, s Scoring) ([]*measure.Cell, error) {
	trees := make([]measure.Tree, len(s.Cells))
	err := p.Score(ctx, s, func(block Scored) error {
		trees[block.Cell].Push(block.Node())
		return nil
	})
	if err != nil {
		return nil, err
	}
	return measure.Totals(trees), nil
}

// scorecard applies a cell's statistics.
type scorecard struct {
	scoring *Scoring
	collect func(Scored) error

	columns      []*column // One for each statistic.
	own          []*column // Those that no earlier cell computes.
	readsDataset bool      // One of those has OfDataset.
	current      int

	missingRows float64 // These two are of the block in hand.
	outcomes    []estimator.Outcome
}

// column is one statistic at work.
type column struct {
	Statistic
	rand   estimator.Rand
	scorer *measure.Scorer
	tally  measure.Statistic // Of the last block finished.
}

func (c *scorecard) addColumns(
	statistics []Statistic, keys map[string]rng.Key, drawer *Drawer, shared map[string]*column,
) {
	effect := -drawer.source.standard.Classes[1].Mean
	for _, statistic := range statistics {
		col := shared[statistic.Shared]
		if col == nil {
			col = &column{Statistic: statistic, rand: drawer.newRand(keys[statistic.Name])}
			col.scorer = measure.NewScorer(c.scoring.Tests, effect)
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
	usual := !c.readsDataset && !c.scoring.KeepOutcomes && drawer.allTestable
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
		if c.scoring.KeepOutcomes {
			c.outcomes = append(c.outcomes, outcome)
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
		col.tally = col.scorer.Take()
	}
	tally := &measure.Cell{Replicates: block.Count, MissingRows: c.missingRows}
	tally.Statistics = make([]measure.Statistic, len(c.columns))
	for i, col := range c.columns {
		if col.Shared == "" {
			tally.Statistics[i] = col.tally
		} else {
			tally.Statistics[i].Merge(col.tally) // A copy for each cell.
		}
	}
	if c.scoring.Outside != nil {
		tally.Outside, err = c.scoring.Outside(ctx, block)
	}
	scored, step := Scored{block, tally, c.outcomes}, c.collect // The step must not keep the scorers alive.
	c.missingRows, c.outcomes = 0, nil
	return func() error { return step(scored) }, err
}
