package engine

import (
	"context"
	"iter"
	"slices"

	"example.com/imputesim/internal/measure"
)

// Job is the work of a scenario of any kind. Its slices have an entry for each cell, unless they say otherwise.
type Job struct {
	Replicates int64
	// BlockSizes are the replicates in each block but a cell's last. They start as defaults that suit the methods.
	// They fix the rounding of a cell's sums, so a stored run keeps its own, and puts them here when it goes on.
	BlockSizes []int64
	Costs      []float64 // Of one replicate, in the units of [Cell.Cost].
	// Turns say which share of a cell's blocks falls to the first shard. Cells with one turn are split alike.
	Turns  []int
	Groups [][]int               // The cells of each group.
	ToDo   func(cell int) Blocks // If nil, every block is done.

	run func(context.Context, Pool, *Job, func(Scored) error) error
}

// Blocks are those numbered from First up to but not including End.
type Blocks struct{ First, End int64 }

// Block is one block of one cell. Cells, blocks and replicates all count from 0.
type Block struct {
	Cell         int
	Number       int64
	First, Count int64 // Its replicates.
}

func (b Block) end() int64 { return b.First + b.Count }

// Run does the job, and hands each block to collect, one at a time. A cell's blocks come in order.
func (j Job) Run(ctx context.Context, pool Pool, collect func(Scored) error) error {
	return j.run(ctx, pool, &j, collect)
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
func (j Job) Cost() (total float64) {
	for _, cost := range j.Costs {
		total += cost * float64(j.Replicates)
	}
	return total
}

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

// taskAt is the longest task from a replicate on that passes no end of a block, nor any other cell's start.
func (j *Job) taskAt(first int64, group []int, toDo []Blocks) task {
	t := task{first: first, end: j.Replicates}
	for i, cell := range group {
		switch start := j.start(cell, toDo[i].First); {
		case first < start:
			t.end = min(t.end, start)
		case first < j.start(cell, toDo[i].End):
			t.cells = append(t.cells, cell)
			t.end = min(t.end, j.blockAt(cell, first).end())
		}
	}
	isCut := func(cell int) bool { return j.blockAt(cell, first).Count > t.end-first }
	if t.cutsBlocks = slices.ContainsFunc(t.cells, isCut); t.cutsBlocks {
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
		for i, cell := range t.cells {
			if err := collect(j.blockAt(cell, t.first), results[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// groupBy puts cells with equal keys together, up to most in a group. Groups are in the order of their first cells.
func groupBy[K comparable](cells, most int, key func(cell int) K) (groups [][]int) {
	open := map[K]int{}
	for cell := range cells {
		k := key(cell)
		group, found := open[k]
		if !found || len(groups[group]) == most {
			group, open[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], cell)
	}
	return groups
}
