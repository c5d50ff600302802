package engine

import (
	"context"
	"fmt"
	"math"
	"sync"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/internal/source/rng"
)

// Job applies statistics to a cell's replicates.
type Job struct {
	Cell       *Cell
	Seed       uint64
	Replicates int64
	Skip       int64 // Replicates passed over first, which makes the datasets fresh.
	Statistics []estimator.Statistic
	Tests      []*student.Test
	// Probes marks statistics that are not tests but pairs of numbers to tally, so any Variance counts.
	Probes bool
}

// Span is a range of blocks, from First up to but not including End.
type Span struct{ First, End int64 }

// Whole is all of the job's blocks.
func (j *Job) Whole() Span { return Span{0, j.Cell.Blocks(j.Replicates)} }

// Block is one finished block of a job.
type Block struct {
	Job    int // The job's index.
	Number int64
	First  int64 // The block's first replicate, counted from 0.
	Tally  *measure.Cell
	// Results holds each replicate's results in turn, in units of σ_1, if the plan keeps them.
	Results []estimator.Result
}

// Plan is a list of jobs and what to do with their blocks.
type Plan struct {
	Jobs        int
	Job         func(index int) (*Job, Span) // Called as each job's turn comes, so a large grid holds few at once.
	KeepResults bool
	Collect     func(Block) error // Called in order, one block at a time.
}

// Do runs a plan.
func (p Pool) Do(ctx context.Context, plan Plan) error {
	return p.Run(ctx, func(yield func(Task) bool) {
		for index := range plan.Jobs {
			job, span := plan.Job(index)
			prepared := sync.OnceValue(job.prepare)
			for number := span.First; number < span.End; number++ {
				task := func(ctx context.Context) (func() error, error) {
					block, err := prepared().run(ctx, number, plan.KeepResults)
					block.Job = index
					return func() error {
						p.Report(job.Cell.Cost(block.Tally.Replicates))
						return plan.Collect(block)
					}, err
				}
				if !yield(task) {
					return
				}
			}
		}
	})
}

// Tally runs whole jobs and returns each one's total.
func (p Pool) Tally(ctx context.Context, jobs []*Job) ([]*measure.Cell, error) {
	trees := make([]measure.Tree, len(jobs))
	err := p.Do(ctx, Plan{
		Jobs: len(jobs),
		Job:  func(index int) (*Job, Span) { return jobs[index], jobs[index].Whole() },
		Collect: func(block Block) error {
			trees[block.Job].Push(block.Node())
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	return measure.Totals(trees), nil
}

// Node is the block as a leaf of the merge tree.
func (b *Block) Node() measure.Node { return measure.Node{First: b.Number, Blocks: 1, Tally: b.Tally} }

type preparedJob struct {
	*Job
	source *Source
	keys   []rng.Key // Each statistic draws from its own stream, so none disturbs another.
}

func (j *Job) prepare() *preparedJob {
	prepared := &preparedJob{Job: j, source: NewSource(j.Cell, j.Seed)}
	for _, statistic := range j.Statistics {
		prepared.keys = append(prepared.keys, prepared.source.key("statistic "+statistic.Name))
	}
	return prepared
}

// column is one statistic at work on one block.
type column struct {
	test func(*estimator.Sample, estimator.Rand) estimator.Result
	rand estimator.Rand
	measure.Scorer
}

func (j *preparedJob) run(ctx context.Context, number int64, keepResults bool) (block Block, err error) {
	first := number * j.Cell.BlockSize()
	count := min(j.Cell.BlockSize(), j.Replicates-first)
	block = Block{Number: number, First: first}
	if keepResults {
		block.Results = make([]estimator.Result, 0, int(count)*len(j.Statistics))
	}
	drawer := j.source.NewDrawer()
	columns := make([]column, len(j.Statistics))
	for i, statistic := range j.Statistics {
		columns[i] = column{statistic.Test, rng.NewLazy(j.keys[i], &drawer.replicate), measure.NewScorer(j.Tests)}
	}

	current := 0
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("statistic %q panicked in cell %d, replicate %d: %v",
				j.Statistics[current].Name, j.Cell.Number, drawer.replicate+1, cause)
		}
	}()
	sample, missingRows := drawer.Sample(), 0.0
	for replicate := first; replicate < first+count; replicate++ {
		if err := ctx.Err(); err != nil {
			return block, err
		}
		data, err := drawer.Draw(ctx, j.Skip+replicate)
		if err != nil {
			return block, err
		}
		missingRows += data.Size - data.Observed
		for current = range columns {
			c := &columns[current]
			result := estimator.Result{Difference: math.NaN()}
			if data.Testable() {
				result = c.test(sample, c.rand)
			}
			if result.Defined() || j.Probes && !math.IsNaN(result.Difference+result.Variance) {
				c.Add(result.Difference, result.Variance, result.DF)
			}
			if keepResults {
				block.Results = append(block.Results, result)
			}
		}
	}

	block.Tally = &measure.Cell{Replicates: count, MissingRows: missingRows, Statistics: make([]measure.Statistic, len(columns))}
	for i := range columns {
		block.Tally.Statistics[i] = columns[i].Tally()
	}
	return block, nil
}
