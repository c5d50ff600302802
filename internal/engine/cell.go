package engine

import (
	"cmp"
	"context"
	"math/bits"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/source/draw"
	"example.com/imputesim/internal/source/population"
)

// Limits on a simulation.
const (
	MaxReplicates = 100_000_000_000
	MinLevel      = 1e-12
	MaxLevel      = 0.5
	MaxWorkers    = 4096

	// The most rows, and the most values (160 MB), that a worker holds of one dataset.
	MaxHeldRows   = 2_000_000
	MaxHeldValues = 20_000_000
	// MaxWork is the most that one replicate may cost, in the units of [Cell.Cost]. It takes about MaxSeconds.
	MaxWork       = 1e10
	MaxSeconds    = 60
	WorkInASecond = MaxWork / MaxSeconds
)

// Sampler is a way to draw datasets.
type Sampler string

// The samplers.
const (
	Moments Sampler = "moments" // Draws a dataset's counts, means and sums of squares from their exact law.
	Rows    Sampler = "rows"    // Draws every row.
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
	// Batch, if not 0, overrides the block size. It is set where a user's command is started once for each block, and
	// has nothing to do with the engine's own batches.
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

// BlockSize is the default number of replicates in each of the cell's blocks. A block should be long enough that
// handing it out costs little, and short enough that the workers finish together.
// Files of the first two releases don't record their block sizes, so they need the same defaults.
func (c *Cell) BlockSize() int64 {
	const (
		maxBlockReplicates = 1024
		blockValues        = 1 << 17 // Under a millisecond of draws.
		blockWork          = 1 << 26 // About a third of a second.
	)
	switch {
	case c.Batch > 0:
		return c.Batch
	case c.Sampler == Moments:
		return maxBlockReplicates
	}
	size := min(blockValues/int64(c.Population.Size())/int64(c.Population.Helpers()), maxBlockReplicates)
	if affordable := blockWork / max(c.Work, 1); affordable < float64(size) {
		size = 1 << bits.Len64(uint64(affordable)) / 2 // Rounded down to a power of two, to line up with other blocks.
	}
	return max(size, 1)
}

// Cost estimates the work of that many replicates, in units of the work of drawing one row. It weights the progress
// bar. A replicate costs a fixed overhead plus c.Work. The [Rows] sampler adds n·p·(1 + (p − 1)/16) for n rows and p
// helpers, since it draws each helper and also sums the products of their pairs.
func (c *Cell) Cost(replicates int64) float64 {
	const (
		perReplicate    = 35
		productsEachRow = 16 // The products of two helpers that cost as much as one draw.
	)
	cost := perReplicate + c.Work
	if c.Sampler == Rows {
		p := float64(c.Population.Helpers())
		cost += float64(c.Population.Size()) * p * (1 + (p-1)/productsEachRow)
	}
	return float64(replicates) * cost
}

// EachRow visits the rows of count replicates from first on, as the [Rows] sampler draws them, in the user's units.
// A row is its helpers and then its S, which is NaN in a gap. Replicates count from 0, and classes from 1.
func (c *Cell) EachRow(
	ctx context.Context, seed uint64, first, count int64, visit func(replicate int64, class int, row []float64),
) (err error) {
	rows := draw.NewSource(&c.Population, seed).Rows(c.Stream)
	// On the first stream version, and in a dataset too large to hold, rows come as drawn, with their gaps together.
	gapsTogether := c.Stream == 1 || !c.CanHoldRows()
	for r := first; r < first+count && err == nil; r++ {
		err = rows.Each(ctx, r, gapsTogether, func(class int, row []float64) { visit(r, class+1, row) })
		err = cmp.Or(err, ctx.Err())
	}
	return err
}
