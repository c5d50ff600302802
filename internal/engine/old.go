package engine

import (
	"context"
	"iter"

	"example.com/imputesim/internal/measure"
)

// Deprecated: use [Blocks].
type Span = Blocks

// Deprecated: use [Job.Groups].
type Group = []int

// Deprecated: use [Map].
type Task func(context.Context) (collect func() error, err error)

// Deprecated: use [Map].
func (p Pool) Run(ctx context.Context, tasks iter.Seq[Task]) error {
	newWorker := func() worker[Task, func() error] {
		return func(ctx context.Context, t Task) (func() error, error) { return t(ctx) }
	}
	return inOrder(ctx, p, tasks, newWorker, func(_ Task, collect func() error) error { return collect() })
}

// Deprecated: use [Job.Run].
func (p Pool) Score(ctx context.Context, s Scoring, collect func(Scored) error) error {
	return s.Job(Options{s.KeepOutcomes, s.Outside}).Run(ctx, p, collect)
}

// Deprecated: use [Job.Tally].
func (p Pool) Tally(ctx context.Context, s Scoring) ([]*measure.Cell, error) {
	return s.Job(Options{s.KeepOutcomes, s.Outside}).Tally(ctx, p)
}

// Deprecated: use [Job].
type Grouped struct {
	Cells []*Cell
	job   Job
}

// Deprecated: use [Job].
func (s *Scoring) Grouped() Grouped {
	return Grouped{s.Cells, s.Job(Options{s.KeepOutcomes, s.Outside})}
}

// Deprecated: use [Job].
func (g Grouped) Groups() []Group { return g.job.Groups }

// Deprecated: use [Job.Blocks].
func (c *Cell) Blocks(replicates int64) int64 {
	return (replicates + c.BlockSize() - 1) / c.BlockSize()
}

// Deprecated: use [Cell.EachRow].
type Source struct {
	cell *Cell
	seed uint64
}

// Deprecated: use [Cell.EachRow].
func NewSource(cell *Cell, seed uint64) Source { return Source{cell, seed} }

// Deprecated: use [Cell.EachRow].
func (s Source) NewDrawer() Source { return s }

// Deprecated: use [Cell.EachRow].
func (s Source) EachRow(ctx context.Context, replicate int64, visit func(class int, row []float64)) error {
	return s.cell.EachRow(ctx, s.seed, replicate, 1, func(_ int64, class int, row []float64) { visit(class, row) })
}

// Deprecated: use [Job].
func (p Plan) Groups() []Group { return p.job(mostShared, true).Groups }
