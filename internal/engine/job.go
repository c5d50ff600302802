package engine

import (
	"context"
	"iter"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
)

// Job is the work of a scenario of any kind. Its slices have an entry for each cell, unless they say otherwise.
type Job struct {
	Replicates int64
	// BlockSizes are the replicates in each block but a cell's last. They start as defaults that suit the methods.
	// They fix the rounding of a cell's sums, so a stored run keeps its own, and puts them here when it goes on.
	BlockSizes []int64
	Costs      []float64 // Of one replicate, in the units of [Cell.Cost].
	// Turns rotate the order in which shards take a cell's blocks: shard i of n, counted from 0, takes share (i + turn)
	// mod n. That spreads uneven shares over the shards. Cells with equal turns and block sizes are split alike.
	Turns  []int
	Groups [][]int               // The cells of each group.
	ToDo   func(cell int) Blocks // The blocks left to do, asked once as the cell's group starts. Nil means all.

	newWorker func(cells []int) worker[task, []Scored]
	retally   func(cell int, outcomes []estimator.Outcome) measure.Statistic // See [Job.joining]. Nil for tables.
}

// newJob sorts cells 0 to cells − 1 into groups. For each cell, describe returns a key that is equal for cells with the
// same datasets, its block size, and the cost of one replicate. Cells with equal keys share a group until it has most
// cells. Groups are in the order of their first cells, and a cell's turn is its group's index.
func newJob[K comparable](replicates int64, cells, most int, describe func(cell int) (K, int64, float64)) Job {
	j := Job{Replicates: replicates}
	open := map[K]int{} // The latest group of each key.
	for cell := range cells {
		key, blockSize, cost := describe(cell)
		group, found := open[key]
		if !found || len(j.Groups[group]) == most {
			group, open[key] = len(j.Groups), len(j.Groups)
			j.Groups = append(j.Groups, nil)
		}
		j.Groups[group], j.Turns = append(j.Groups[group], cell), append(j.Turns, group)
		j.BlockSizes, j.Costs = append(j.BlockSizes, blockSize), append(j.Costs, cost)
	}
	return j
}

// Blocks are those numbered from First up to but not including End.
type Blocks struct{ First, End int64 }

// Block is one block of one cell. Cells, blocks and replicates all count from 0.
type Block struct {
	Cell         int
	Number       int64
	First, Count int64 // Its replicates.
}

// Run does the job, and hands each block to collect, one at a time. A cell's blocks come in order.
func (j Job) Run(ctx context.Context, pool Pool, collect func(Scored) error) error {
	return runTasks(ctx, pool, &j, j.newWorker, j.joining(collect))
}

// joining passes whole blocks on to collect, and first puts together those that tasks have cut. That happens where a
// slow imputer, whose blocks are short, shares its datasets with quick ones. Merging the parts' tallies would make a
// cell's rounding depend on the other cells, so the block's outcomes are tallied afresh.
func (j *Job) joining(collect func(Scored) error) func(Block, Scored) error {
	begun := map[int]Scored{} // By cell.
	return func(block Block, part Scored) error {
		part.Block = block
		if part.Tally.Replicates == block.Count {
			return collect(part)
		}
		whole, found := begun[block.Cell]
		if !found {
			begun[block.Cell] = part
			return nil
		}
		whole.Tally.Merge(part.Tally)
		for i, outcomes := range part.Outcomes {
			whole.Outcomes[i] = append(whole.Outcomes[i], outcomes...)
		}
		if whole.Tally.Replicates < block.Count {
			return nil
		}
		delete(begun, block.Cell)
		for i, outcomes := range whole.Outcomes {
			afresh, merged := j.retally(block.Cell, outcomes), &whole.Tally.Statistics[i]
			merged.Moments, merged.Means = afresh.Moments, afresh.Means // The rest are counts, which merge exactly.
		}
		return collect(whole)
	}
}

// Tally runs a whole job, and returns each cell's total.
func (j Job) Tally(ctx context.Context, pool Pool) ([]*measure.Cell, error) {
	trees := make([]measure.Tree, len(j.BlockSizes))
	err := j.Run(ctx, pool, func(block Scored) error {
		trees[block.Cell].Push(block.Node())
		return nil
	})
	if err != nil {
		return nil, err
	}
	return measure.Totals(trees), nil
}

// Blocks is the number of blocks in a cell.
func (j Job) Blocks(cell int) int64 {
	return (j.Replicates + j.BlockSizes[cell] - 1) / j.BlockSizes[cell]
}

// ReplicatesIn counts the replicates in some of a cell's blocks.
func (j Job) ReplicatesIn(cell int, blocks Blocks) int64 {
	return max(j.start(cell, blocks.End)-j.start(cell, blocks.First), 0)
}

// Cost is the work of all the job's replicates.
func (j Job) Cost() float64 { return floats.Sum(j.Costs) * float64(j.Replicates) }

// start is the first replicate of a cell's block.
func (j *Job) start(cell int, block int64) int64 { return min(block*j.BlockSizes[cell], j.Replicates) }

// blockAt is the cell's block that holds a replicate.
func (j *Job) blockAt(cell int, replicate int64) Block {
	number := replicate / j.BlockSizes[cell]
	first := j.start(cell, number)
	return Block{Cell: cell, Number: number, First: first, Count: j.start(cell, number+1) - first}
}

// task is the replicates from first up to but not including end, for some cells of a group.
type task struct {
	cells      []int
	blocks     []Block // For each cell, the one that holds these replicates.
	first, end int64
	cutsBlocks bool // For some cell, it is only part of a block.
}

// longestCut is the most replicates in a task that cuts blocks. Their outcomes are kept, so this bounds the memory.
const longestCut = 32

// tasks gives each group's tasks in turn, by rising replicates. A group's cells may have different blocks to do,
// as in a shard or after a checkpoint, so a task has only those that are to do its replicates.
func (j *Job) tasks() iter.Seq[task] {
	return func(yield func(task) bool) {
		for _, group := range j.Groups {
			toDo := make([]Blocks, len(group)) // Asked for once, since collecting may change the answer.
			for i, cell := range group {
				toDo[i] = Blocks{0, j.Blocks(cell)}
				if j.ToDo != nil {
					toDo[i] = j.ToDo(cell)
				}
			}
			for t := (task{}); t.end < j.Replicates; {
				if t = j.taskAt(t.end, group, toDo); t.cells != nil && !yield(t) {
					return
				}
			}
		}
	}
}

// taskAt is the group's next task, starting at replicate first. toDo gives the blocks left for each cell of group. The
// task stops where any of its cells' blocks ends, or where another cell's work begins, so it has the same cells
// throughout and lies within one block of each. Its cells are nil if none has to do that replicate.
func (j *Job) taskAt(first int64, group []int, toDo []Blocks) task {
	t := task{first: first, end: j.Replicates}
	for i, cell := range group {
		switch start := j.start(cell, toDo[i].First); {
		case first < start:
			t.end = min(t.end, start)
		case first < j.start(cell, toDo[i].End):
			block := j.blockAt(cell, first)
			t.cells, t.blocks = append(t.cells, cell), append(t.blocks, block)
			t.end = min(t.end, block.First+block.Count)
		}
	}
	isCut := func(block Block) bool { return block.Count > t.end-first }
	if t.cutsBlocks = slices.ContainsFunc(t.blocks, isCut); t.cutsBlocks {
		t.end = min(t.end, first+longestCut)
	}
	return t
}

// runTasks does a job's tasks, each of which gives a result for each of its cells. Setting up a worker costs as much
// as dozens of replicates, so newWorker is called only when a goroutine's next task has other cells than its last.
func runTasks[R any](
	ctx context.Context, pool Pool, j *Job, newWorker func(cells []int) worker[task, []R], collect func(Block, R) error,
) error {
	reusing := func() worker[task, []R] {
		var cells []int
		var work worker[task, []R]
		return func(ctx context.Context, t task) ([]R, error) {
			if !slices.Equal(cells, t.cells) {
				cells, work = t.cells, newWorker(t.cells)
			}
			return work(ctx, t)
		}
	}
	return inOrder(ctx, pool, j.tasks(), reusing, func(t task, results []R) error {
		cost := 0.0
		for _, cell := range t.cells {
			cost += j.Costs[cell] * float64(t.end-t.first)
		}
		pool.Report(cost)
		for i, block := range t.blocks {
			if err := collect(block, results[i]); err != nil {
				return err
			}
		}
		return nil
	})
}
