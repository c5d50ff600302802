package engine

import (
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/numeric/student"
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
	// Outcomes holds each statistic's outcomes, in units of σ_1, if they are kept.
	Outcomes [][]estimator.Outcome
}

// Node is the block as a leaf of the merge tree.
func (b *Scored) Node() measure.Node { return measure.Node{First: b.Number, Blocks: 1, Tally: b.Tally} }

// Grouped is the plan, with as much sharing of datasets as the scoring allows.
func (s *Scoring) Grouped() *Plan {
	// These bound the memory of a group's pieces that wait their turn.
	const mostTallies, mostOutcomes = 4096, 1 << 17
	plan, statistics := s.Plan, max(len(s.Statistics(0)), 1)
	if s.KeepOutcomes || s.Outside != nil { // Outcomes are written cell by cell, and programs run side by side.
		plan.MostShared = 1
		return &plan
	}
	plan.MostShared = min(max(mostTallies/max(statistics*len(s.Tests), 1), 1), defaultShared)
	plan.longestPiece = int64(max(mostOutcomes/plan.MostShared/statistics, 1))
	return &plan
}

// Score runs a scoring, and hands each block to collect, one at a time.
func (p Pool) Score(ctx context.Context, s Scoring, collect func(Scored) error) error {
	plan := s.Grouped()
	joiner := &joiner{plan: plan, collect: collect, open: map[int]*openBlock{}}
	return p.do(ctx, plan, func(stretch stretch, source *Source) observers {
		statistics, keys := make([][]Statistic, len(stretch.cells)), map[string]rng.Key{}
		for i, cell := range stretch.cells {
			statistics[i] = s.Statistics(cell)
			for _, statistic := range statistics[i] {
				keys[statistic.Name] = source.key("statistic " + statistic.Name)
			}
		}
		effect := -source.standard.Classes[1].Mean
		newScorer := func() *measure.Scorer { return measure.NewScorer(s.Tests, effect) }
		join := func(piece Scored) error { return joiner.add(piece, newScorer) }
		return func(drawer *Drawer) []observer {
			newColumn := func(statistic Statistic) *column {
				return &column{Statistic: statistic, rand: drawer.newRand(keys[statistic.Name]), scorer: newScorer()}
			}
			all, shared := make([]observer, len(statistics)), map[string]*column{}
			for i := range statistics {
				c := &scorecard{outside: s.Outside, collect: join, keepsOutcomes: s.KeepOutcomes || stretch.cutsBlocks}
				c.addColumns(statistics[i], newColumn, shared)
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
