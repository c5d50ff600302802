package engine

import "example.com/imputesim/internal/source/population"

// Plan says which cells of one feature to simulate.
type Plan struct {
	Cells      []*Cell
	Seed       uint64
	Replicates int64
	Skip       int64 // Replicates passed over first, which makes the datasets fresh.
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
	j := Job{Replicates: p.Replicates, Turns: make([]int, len(p.Cells))}
	for _, cell := range p.Cells {
		j.BlockSizes, j.Costs = append(j.BlockSizes, cell.BlockSize()), append(j.Costs, cell.Cost(1))
	}
	j.Groups = groupBy(len(p.Cells), most, func(i int) datasets {
		key := datasets{population: p.Cells[i].Population, sampler: p.Cells[i].Sampler, stream: p.Cells[i].Stream}
		if wholeBlocks {
			key.blockSize = j.BlockSizes[i]
		}
		return key
	})
	// Cells that share their rows take one turn, so that a dataset is drawn in only one shard. Any other cell's turn
	// is its index. Stored shards depend on both rules.
	for number, group := range j.Groups {
		for _, i := range group {
			j.Turns[i] = i
			if cell := p.Cells[i]; cell.Sampler == Rows && cell.Stream > 1 && cell.Batch == 0 {
				j.Turns[i] = number
			}
		}
	}
	return j
}
