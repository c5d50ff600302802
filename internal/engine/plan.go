package engine

import "example.com/imputesim/internal/source/population"

// Plan says which cells of one feature to simulate.
type Plan struct {
	Cells      []*Cell
	Seed       uint64
	Replicates int64
	Skip       int64 // Added to each replicate's number, to get datasets that an earlier pass has not seen.
	MostShared int   // The most cells in a group of a [Watch]. 0 is the default.
}

// mostShared bounds a group, and so a worker's memory. With this many cells, the draw is a small part of their work.
const mostShared = 64

// job lays out the plan's work, with up to most cells in a group. With wholeBlocks, cells whose blocks differ in size
// are kept apart, so that no task cuts a block.
func (p *Plan) job(most int, wholeBlocks bool) Job {
	type datasets struct {
		population population.Population
		sampler    Sampler
		stream     int
		blockSize  int64
	}
	j := newJob(p.Replicates, len(p.Cells), most, func(i int) (datasets, int64, float64) {
		cell := p.Cells[i]
		key := datasets{population: cell.Population, sampler: cell.Sampler, stream: cell.Stream}
		if wholeBlocks {
			key.blockSize = cell.BlockSize()
		}
		return key, cell.BlockSize(), cell.Cost(1)
	})
	// Cells that share their rows keep their group's turn, so that a dataset is drawn in only one shard. Any other
	// cell's turn is its index. Stored shards depend on both rules.
	for i, cell := range p.Cells {
		if cell.Sampler != Rows || cell.Stream <= 1 || cell.Batch != 0 {
			j.Turns[i] = i
		}
	}
	return j
}
