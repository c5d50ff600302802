package engine

import (
	"context"
	"fmt"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
)

// pass takes a stretch's pieces, one at a time, through the stages: draw, then for each cell impute and observe.
type pass struct {
	plan     *Plan
	drawer   *Drawer
	holdRows bool
	members  []member

	current  *member
	imputing bool
}

// member is one cell of a stretch.
type member struct {
	*Cell
	index     int // In the plan.
	noise     estimator.Rand
	completed []float64 // Nil if nothing reads the completed rows.
	observer  observer
}

func newPass(plan *Plan, cells []int, source *Source, observers observers) *pass {
	p := &pass{plan: plan, drawer: source.NewDrawer()}
	var completed []float64
	for i, observer := range observers(p.drawer) {
		m := member{Cell: plan.Cells[cells[i]], index: cells[i], noise: p.drawer.newRand(source.noise), observer: observer}
		p.holdRows = p.holdRows || m.HoldsRows()
		if m.Needs == estimator.CompletedRows || m.Imputer.Needs() != estimator.Moments {
			completed = fit.Resize(completed, m.Population.Size())
			m.completed = completed
		}
		p.members = append(p.members, m)
	}
	return p
}

func (p *pass) run(ctx context.Context, pool Pool, piece replicates) (collect func() error, err error) {
	count := piece.end - piece.first
	if err := p.replicates(ctx, p.plan.Skip+piece.first, count); err != nil {
		return nil, err
	}
	steps, cost := make([]func() error, len(p.members)), 0.0
	for i, m := range p.members {
		block := p.plan.blockAt(m.index, piece.first)
		block.First, block.Count = piece.first, count
		cost += m.Cost(block.Count)
		if steps[i], err = m.observer.finish(ctx, block); err != nil {
			return nil, err
		}
	}
	return func() error {
		pool.Report(cost)
		for _, step := range steps {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func (p *pass) replicates(ctx context.Context, start, count int64) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = p.blame(cause)
		}
	}()
	size, end := p.batchSize(), start+count
	for first := start; first < end; first += size {
		p.current = nil
		if err := p.drawer.draw(ctx, first, int(min(size, end-first)), p.holdRows); err != nil {
			return err
		}
		for i := range p.members {
			p.current = &p.members[i]
			p.impute(ctx)
			p.current.observer.observe(ctx, p.drawer)
			// This comes last, since a method that gave up leaves outcomes that must not count.
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

// batchSize is how many replicates go through each stage together. A stage is a short chain of divisions,
// so a processor is far quicker when it has several at hand. No number depends on it.
func (p *pass) batchSize() int64 {
	if p.holdRows || p.drawer.source.standard.SpareHelpers > 0 { // A drawer has room for these only once.
		return 1
	}
	return largestBatch
}

func (p *pass) impute(ctx context.Context) {
	m, d := p.current, p.drawer
	p.imputing, d.dataset.Completed = true, m.completed
	for i := range d.batch {
		m.Imputer.Impute(ctx, d.datasetOf(i), m.noise)
	}
	p.imputing = false
}

func (p *pass) blame(cause any) error {
	if p.current == nil { // No method was running, so the fault is the engine's.
		panic(cause)
	}
	culprit := fmt.Sprintf("imputer %q", p.current.Imputer.Name)
	if !p.imputing {
		culprit = fmt.Sprintf("statistic %q", p.current.observer.running())
	}
	return fmt.Errorf("%s panicked in cell %d, replicate %d: %v", culprit, p.current.Number, p.drawer.replicate+1, cause)
}
