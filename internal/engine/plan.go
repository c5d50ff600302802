package engine

import (
	"context"
	"sync"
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

	// longestPiece, if set, lets cells whose blocks differ in size work together, in pieces of at most so many
	// replicates. Observers are then given parts of blocks.
	longestPiece int64
}

// Span is a range of blocks, from First up to but not including End.
type Span struct{ First, End int64 }

// Block is some consecutive replicates of a cell. Each cell's blocks are collected in order.
type Block struct {
	Cell         int // Its index in the plan.
	Number       int64
	First, Count int64 // Replicates, counted from 0.
}

// blockAt is the cell's block that holds a replicate.
func (p *Plan) blockAt(cell int, replicate int64) Block {
	size := p.Cells[cell].BlockSize()
	number := replicate / size
	return Block{Cell: cell, Number: number, First: number * size, Count: min(size, p.Replicates-number*size)}
}

func (b Block) end() int64 { return b.First + b.Count }

// observer follows one cell through some of its blocks, one at a time.
type observer interface {
	// observe looks at the drawer's batch once the cell's imputer has filled it.
	observe(ctx context.Context, drawer *Drawer)
	// running names the method that observe is applying, which is to blame for a panic.
	running() string
	// finish ends a block, or a piece of one, on its worker, and returns the step that collects it.
	// The observer may start on another before that step runs.
	finish(ctx context.Context, block Block) (collect func() error, err error)
}

// observers makes an observer for each cell of a stretch.
type observers func(*Drawer) []observer

// do runs a plan. prepare is called once for each stretch, as its turn comes.
func (p Pool) do(ctx context.Context, plan *Plan, prepare func(stretch, *Source) observers) error {
	var idle sync.Pool // Passes between pieces. Setting one up costs as much as dozens of replicates.
	return p.Run(ctx, func(yield func(Task) bool) {
		for stretch := range plan.stretches() {
			prepared := sync.OnceValues(func() (*Source, observers) {
				source := NewSource(plan.Cells[stretch.cells[0]], plan.Seed)
				return source, prepare(stretch, source)
			})
			for piece := range plan.pieces(stretch) {
				task := func(ctx context.Context) (func() error, error) {
					source, observers := prepared()
					pass, _ := idle.Get().(*pass)
					if pass == nil || pass.drawer.source != source {
						pass = newPass(plan, stretch.cells, source, observers)
					}
					collect, err := pass.run(ctx, p, piece)
					if err == nil { // A failure leaves part of a piece in the observers.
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
