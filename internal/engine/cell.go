package engine

import (
	"math/bits"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/source/population"
)

// Limits on a simulation.
const (
	MaxReplicates = 100_000_000_000
	MinLevel      = 1e-6
	MaxLevel      = 0.5
	MaxWorkers    = 4096

	// A worker holds at most so many rows, and so many values (160 MB), of one dataset.
	MaxHeldRows   = 2_000_000
	MaxHeldValues = 20_000_000
	// MaxWork is about a minute for one replicate.
	MaxWork = 1e10
)

// Sampler is a way to draw datasets.
type Sampler string

// The samplers.
const (
	Moments Sampler = "moments"
	Rows    Sampler = "rows"
)

// Cell is one population with one imputer.
type Cell struct {
	Number     int                   // From 1, for messages. No random stream depends on it.
	Population population.Population // In the user's units.
	Sampler    Sampler
	Stream     int              // The version of the random streams.
	Imputer    estimator.Method // It sees datasets in the units of [population.Standard].
	Needs      estimator.Needs  // The most that any of its statistics reads.

	// Work is what its methods that read rows do in a replicate, in the units of [Cell.Cost].
	Work float64
	// Batch, if set, is the replicates in a block, for a program that is started once for each.
	Batch int64
}

// HoldsRows reports whether any of the cell's methods reads rows.
func (c *Cell) HoldsRows() bool {
	return c.Needs != estimator.Moments || c.Imputer.Needs() != estimator.Moments
}

// CanHoldRows reports whether a dataset's rows are within the limits.
func (c *Cell) CanHoldRows() bool {
	rows := int64(c.Population.Size())
	return rows <= MaxHeldRows && rows*int64(c.Population.Helpers()+1) <= MaxHeldValues
}

const (
	maxBlockReplicates = 1024
	blockValues        = 1 << 17 // Under a millisecond of draws.
	blockWork          = 1 << 26 // About a third of a second, so that slow methods still share out evenly.
)

// BlockSize is the number of replicates in each of the cell's blocks but the last.
// Checkpoints and shards count in blocks, so a cell that a release can run must keep its size.
func (c *Cell) BlockSize() int64 {
	switch {
	case c.Batch > 0:
		return c.Batch
	case c.Sampler == Moments:
		return maxBlockReplicates
	}
	size := min(blockValues/int64(c.Population.Size())/int64(c.Population.Helpers()), maxBlockReplicates)
	if affordable := blockWork / max(c.Work, 1); affordable < float64(size) {
		size = 1 << bits.Len64(uint64(affordable)) / 2 // A power of two, so that it seldom cuts another slow cell's blocks.
	}
	return max(size, 1)
}

// Blocks is the number of blocks that hold so many replicates.
func (c *Cell) Blocks(replicates int64) int64 {
	return (replicates + c.BlockSize() - 1) / c.BlockSize()
}

// Cost is roughly the work of so many replicates, counted in rows drawn. It weights the progress bar.
func (c *Cell) Cost(replicates int64) float64 {
	const (
		perReplicate    = 35
		productsEachRow = 16 // So many products of helpers cost as much as a draw.
	)
	cost := perReplicate + c.Work
	if c.Sampler == Rows {
		p := float64(c.Population.Helpers())
		cost += float64(c.Population.Size()) * p * (1 + (p-1)/productsEachRow)
	}
	return float64(replicates) * cost
}
