package engine

import (
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/pipeline"
)

// Options ask a job for more than the tallies of the scenario's own methods. KeepOutcomes and Report apply only to one
// feature, and OutsideTable only to tables; a job ignores the others.
type Options struct {
	KeepOutcomes bool // Fill [Scored.Outcomes]. All of a cell's blocks are then collected before the next cell's.
	// Report, if set, runs another program on a block's datasets of one feature.
	Report func(context.Context, Block) ([]Reported, error)
	// OutsideTable, if set, runs another program on a table, once for a whole group. It returns pipelines that
	// replay the program's answer, with tests of the same names for every table.
	OutsideTable func(context.Context, OutsideTable) ([]pipeline.Pipeline, error)
}

// Reported is one statistic that another program computed on a block.
type Reported struct {
	measure.Outside // Its name and its count of lines. The engine makes the tally.
	// Outcomes has one for each replicate of the block, in units of σ_1. One that was not reported is undefined.
	Outcomes []estimator.Outcome
}

// OutsideTable is a table for another program.
type OutsideTable struct {
	Cell        int   // The first that is to do this table.
	Replicate   int64 // Counted from 0.
	Table       *estimator.FeatureTable
	MinObserved float64
	Seed        uint64 // For the program's own random numbers. No two tables of a source have the same.
}

// Scored is a finished block.
type Scored struct {
	Block
	Tally *measure.Cell

	// These have an entry for each of Tally.Statistics, and then for each of Tally.Outside.
	Outcomes [][]estimator.Outcome // Of one feature, in units of σ_1, if they are kept.
	Scores   [][]measure.Scores    // Of tables, by level.
}

// newResults are a task's results for some cells, with nothing tallied yet. [Job.Run] fills in the rest of each Block.
func newResults(t task, cells []int, statistics int) []Scored {
	results := make([]Scored, len(cells))
	for i, cell := range cells {
		results[i].Cell = cell
		results[i].Tally = &measure.Cell{Replicates: t.end - t.first, Statistics: make([]measure.Statistic, statistics)}
	}
	return results
}

// Node is the block as a leaf of the merge tree.
func (b *Scored) Node() measure.Node { return measure.Node{First: b.Number, Blocks: 1, Tally: b.Tally} }
