package engine

import (
	"cmp"
	"context"
	"sync"

	"example.com/imputesim/internal/source/population"
)

// Plan says which replicates of which cells to run.
type Plan struct {
	Cells      []*Cell
	Seed       uint64
	Replicates int64
	Skip       int64               // Replicates passed over first, which makes the datasets fresh.
	Span       func(cell int) Span // The blocks to do. Nil is all of them.
	// MostShared is how many cells may share a dataset. With 1, each cell's blocks are collected before the next's.
	// 0 is the default.
	MostShared int
}

const defaultShared = 64

// Span is a range of blocks, from First up to but not including End.
type Span struct{ First, End int64 }

// Block is some consecutive replicates of a cell. Each cell's blocks are collected in order.
type Block struct {
	Cell         int // Its index in the plan.
	Number       int64
	First, Count int64 // Replicates, counted from 0.
}

// Group is cells that have the same datasets, which are drawn once for them all.
type Group struct {
	Cells []int
	Span  Span
}

// Groups sorts the plan's cells into groups, in the order of each group's first cell.
func (p *Plan) Groups() []Group {
	type datasets struct {
		population population.Population
		sampler    Sampler
		stream     int
		blockSize  int64
		span       Span
	}
	var groups []Group
	open := map[datasets]int{}
	for i, cell := range p.Cells {
		key := datasets{cell.Population, cell.Sampler, cell.Stream, cell.BlockSize(), Span{0, cell.Blocks(p.Replicates)}}
		if p.Span != nil {
			key.span = p.Span(i)
		}
		group, found := open[key]
		if !found {
			group, open[key] = len(groups), len(groups)
			groups = append(groups, Group{Span: key.span})
		}
		groups[group].Cells = append(groups[group].Cells, i)
		if len(groups[group].Cells) == cmp.Or(p.MostShared, defaultShared) {
			delete(open, key)
		}
	}
	return groups
}

// observer follows one cell through some of its blocks, one at a time.
type observer interface {
	// observe looks at the drawer's batch once the cell's imputer has filled it.
	observe(ctx context.Context, drawer *Drawer)
	// running names the method that observe is applying, which is to blame for a panic.
	running() string
	// finish ends a block on its worker, and returns the step that collects it.
	// The observer may start on another block before that step runs.
	finish(ctx context.Context, block Block) (collect func() error, err error)
}

// observers makes an observer for each cell of a group.
type observers func(*Drawer) []observer

// do runs a plan. prepare is called once for each group, as its turn comes.
func (p Pool) do(ctx context.Context, plan *Plan, prepare func(cells []int, source *Source) observers) error {
	var idle sync.Pool // Passes between blocks. Setting one up costs as much as dozens of replicates.
	return p.Run(ctx, func(yield func(Task) bool) {
		for _, group := range plan.Groups() {
			prepared := sync.OnceValues(func() (*Source, observers) {
				source := NewSource(plan.Cells[group.Cells[0]], plan.Seed)
				return source, prepare(group.Cells, source)
			})
			for number := group.Span.First; number < group.Span.End; number++ {
				task := func(ctx context.Context) (func() error, error) {
					source, observers := prepared()
					pass, _ := idle.Get().(*pass)
					if pass == nil || pass.drawer.source != source {
						pass = newPass(plan, group.Cells, source, observers)
					}
					collect, err := pass.run(ctx, p, number)
					if err == nil { // A failure leaves part of a block in the observers.
						idle.Put(pass)
					}
					return collect, err
				}
				if !yield(task) {
					return
				}
			}
		}
	})
}
