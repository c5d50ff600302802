package engine

import (
	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/pipeline"
)

// TableSource gives tables in which the truth is known. Equal sources give the same tables, so it must be comparable.
type TableSource interface {
	// Identity keys the random streams of the methods that work on its tables.
	Identity() string
	// Values is the rows of a table times its features.
	Values() int
	// NewSampler returns a function that draws any replicate, for one goroutine.
	// What that returns lasts until its next call.
	NewSampler(seed uint64) func(replicate int64) (*estimator.FeatureTable, []measure.Truth)
}

// TableCell is one source of tables, with the pipelines to run on them.
type TableCell struct {
	Place       string // Names the cell in an error message, as in "cell 3".
	Source      TableSource
	MinObserved float64
	Parameters  string // The user's own keys. Cells that differ in them don't share a run of another program.
	// Pipelines has one for each statistic, as many in every cell. One whose test has no Run is skipped.
	Pipelines []pipeline.Pipeline
	Work      float64 // Of one table, in the units of [Cell.Cost].
}

// Tables is a plan that runs pipelines on whole tables, and tallies [measure.Tables].
type Tables struct {
	Cells      []TableCell
	Seed       uint64
	Replicates int64
	Levels     []float64
	Versus     *Versus // If set, each pipeline's paired differences from its reference are tallied too.
	Command    bool    // Another program will be run on each table, which is slow.
}

// blockSize depends on the table alone, and not on the methods. So a group's blocks line up, and no task cuts one.
func (p *Tables) blockSize(source TableSource) int64 {
	const blockValues, mostTables = 1 << 17, 16 // Some milliseconds of quick methods, and seconds of slow ones.
	if p.Command {
		return 1
	}
	return int64(min(max(blockValues/source.Values(), 1), mostTables))
}

// Job lays out the work.
func (p Tables) Job(options Options) Job {
	type tables struct {
		source      TableSource
		minObserved float64
		parameters  string
	}
	job := newJob(p.Replicates, len(p.Cells), len(p.Cells), func(i int) (tables, int64, float64) {
		cell := &p.Cells[i]
		return tables{cell.Source, cell.MinObserved, cell.Parameters}, p.blockSize(cell.Source), cell.Work
	})
	job.newWorker = func(cells []int) worker[task, []Scored] { return newTableWorker(&p, options, cells).do }
	return job
}
