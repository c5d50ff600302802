package engine

import (
	"context"
	"fmt"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/draw"
)

// largestBatch keeps a batch's moments in the nearest cache. Each stage is a short chain of divisions,
// so a processor is far quicker when it has several replicates at hand.
const largestBatch = 16

// stages draws and imputes the datasets of some cells of a group, for one worker. It allocates only when it is made.
type stages struct {
	source  *draw.Source
	sampler draw.Sampler
	members []member

	batch       []estimator.Sample // The moments of the replicates from first on.
	first       int64
	missingRows float64            // In the whole task.
	allTestable bool               // Every dataset of the batch has two observed rows in each class.
	dataset     estimator.Dataset  // What methods are shown.
	held        *estimator.Dataset // That dataset if a method reads its rows, and otherwise nil.

	// The work in hand. The methods' random streams read replicate to know when to start afresh, and [stages.blame]
	// reads all three to say where a panic happened.
	replicate int64
	member    *member
	statistic string // Empty while the member's imputer runs.
}

// member is one of the cells that a worker serves.
type member struct {
	*Cell
	noise     estimator.Rand
	completed []float64 // Nil if nothing reads the completed rows.
}

func newStages(plan *Plan, cells []int) *stages {
	first := plan.Cells[cells[0]]
	s := &stages{source: draw.NewSource(&first.Population, plan.Seed)}
	if first.Sampler == Rows {
		s.sampler = s.source.Rows(first.Stream)
	} else {
		s.sampler = s.source.Moments()
	}
	var completed []float64 // The members take turns with it.
	for _, cell := range cells {
		m := member{Cell: plan.Cells[cell], noise: s.newRand("noise")}
		if m.HoldsRows() {
			s.held = &s.dataset
		}
		if m.Needs == estimator.CompletedRows || m.Imputer.Needs() != estimator.Moments {
			if completed == nil {
				completed = make([]float64, m.Population.Size())
			}
			m.completed = completed
		}
		s.members = append(s.members, m)
	}
	size := largestBatch
	if s.held != nil || first.Population.SpareHelpers > 0 { // A sampler holds one dataset's rows or spares at a time.
		size = 1
	}
	s.batch = make([]estimator.Sample, size)
	return s
}

// newRand is a random stream of one purpose, which starts afresh in each replicate.
func (s *stages) newRand(purpose string) estimator.Rand {
	return rng.NewLazy(s.source.Key(purpose), &s.replicate)
}

// run takes count replicates from first on through the stages. It calls observe with the index of each member
// in turn, once that member's imputer has filled the batch.
func (s *stages) run(ctx context.Context, first, count int64, observe func(member int)) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = s.blame(cause)
		}
	}()
	s.missingRows = 0
	for end := first + count; first < end; first += int64(len(s.batch)) {
		s.member, s.first, s.batch = nil, first, s.batch[:min(int64(cap(s.batch)), end-first)]
		if err := s.draw(ctx); err != nil {
			return err
		}
		for i := range s.members {
			s.impute(ctx, &s.members[i])
			observe(i)
			// This check comes last, since a method that was cancelled leaves outcomes that must not count.
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *stages) draw(ctx context.Context) error {
	err := s.sampler.Draw(ctx, s.first, s.batch, s.held)
	missingRows, allTestable := s.missingRows, true
	for i := range s.batch {
		data := s.batch[i].Internal()
		missingRows += data.Size - data.Observed
		allTestable = allTestable && data.Testable()
	}
	s.missingRows, s.allTestable = missingRows, allTestable
	return err
}

func (s *stages) impute(ctx context.Context, m *member) {
	s.member, s.statistic, s.dataset.Completed = m, "", m.completed
	for i := range s.batch {
		m.Imputer.Impute(ctx, s.at(i), m.noise)
	}
}

// at turns to dataset i of the batch. The result lasts until the next call.
func (s *stages) at(i int) *estimator.Dataset {
	s.replicate, s.dataset.Sample = s.first+int64(i), &s.batch[i]
	return &s.dataset
}

// blame turns a method's panic into an error that says where to find it again.
func (s *stages) blame(cause any) error {
	if s.member == nil { // No method was running, so the fault is the engine's.
		panic(cause)
	}
	culprit := fmt.Sprintf("imputer %q", s.member.Imputer.Name)
	if s.statistic != "" {
		culprit = fmt.Sprintf("statistic %q", s.statistic)
	}
	return fmt.Errorf("%s panicked in cell %d, replicate %d: %v", culprit, s.member.Number, s.replicate+1, cause)
}
