package engine

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/pipeline"
)

// tableWorker runs the pipelines of some cells of a group. It holds one drawn table, and what the pipelines need.
type tableWorker struct {
	*Tables
	options Options
	cells   []int // The task's cells, and then their references.

	draw     func(replicate int64) (*estimator.FeatureTable, []measure.Truth)
	plan     pipeline.Plan
	owners   []owner // One for each pipeline of the plan.
	worker   *pipeline.Worker
	findings measure.Findings
}

// owner is where a pipeline's findings go: the index of a result, and of a statistic in that.
type owner struct{ result, statistic int }

func newTableWorker(p *Tables, options Options, cells []int) *tableWorker {
	first := &p.Cells[cells[0]]
	w := &tableWorker{
		Tables: p, options: options, cells: p.Versus.withReferences(cells),
		draw: first.Source.NewSampler(p.Seed),
		plan: pipeline.Plan{MinObserved: first.MinObserved, Seed: p.Seed, Source: first.Source.Identity()},
	}
	for result, cell := range w.cells {
		for statistic, each := range p.Cells[cell].Pipelines {
			if each.Test.Run != nil {
				w.plan.Pipelines, w.owners = append(w.plan.Pipelines, each), append(w.owners, owner{result, statistic})
			}
		}
	}
	w.worker = pipeline.NewWorker(w.plan)
	return w
}

func (w *tableWorker) do(ctx context.Context, t task) ([]Scored, error) {
	results := newResults(t, w.cells, len(w.Cells[0].Pipelines))
	for i := range results {
		results[i].Scores = make([][]measure.Scores, results[i].Tally.Len())
	}
	for replicate := t.first; replicate < t.end; replicate++ {
		if err := w.doTable(ctx, replicate, results); err != nil {
			return nil, fmt.Errorf("in %s, table %d: %w", w.Cells[w.cells[0]].Place, replicate+1, err)
		}
	}
	w.Versus.pair(results[:len(t.cells)], results, subtractScores)
	return results, nil
}

func (w *tableWorker) doTable(ctx context.Context, replicate int64, results []Scored) error {
	table, truth := w.draw(replicate)
	w.findings.Truth = truth
	outside, err := w.askOutside(ctx, table, replicate)
	if err != nil {
		return err
	}
	return w.worker.Run(ctx, table, replicate, func(i int, found *pipeline.Result) {
		if i < len(w.owners) {
			w.add(entry{&results[w.owners[i].result], w.owners[i].statistic}, found)
			return
		}
		for r := range results {
			w.add(results[r].outsideEntry(outside[i-len(w.owners)].Test.Name), found)
		}
	})
}

// askOutside runs the other program, if there is one, and puts its pipelines after the plan's own.
func (w *tableWorker) askOutside(
	ctx context.Context, table *estimator.FeatureTable, replicate int64,
) ([]pipeline.Pipeline, error) {
	if w.options.OutsideTable == nil {
		return nil, nil
	}
	var stream rng.Stream
	stream.Seek(rng.NewKey(w.Seed, w.plan.Source, "command"), 0)
	outside, err := w.options.OutsideTable(ctx, OutsideTable{
		Cell: w.cells[0], Replicate: replicate, Table: table, MinObserved: w.plan.MinObserved,
		Seed: stream.Uint64() + uint64(replicate),
	})
	plan := w.plan
	plan.Pipelines = slices.Concat(plan.Pipelines, outside)
	w.worker.Reset(plan)
	return outside, err
}

// outsideEntry finds or adds the entry of another program's test, and counts one more table in it.
func (s *Scored) outsideEntry(name string) entry {
	i := slices.IndexFunc(s.Tally.Outside, func(o measure.Outside) bool { return o.Name == name })
	if i < 0 {
		i, s.Scores = len(s.Tally.Outside), append(s.Scores, nil)
		s.Tally.Outside = append(s.Tally.Outside, measure.Outside{Name: name, Alpha: math.NaN()})
	}
	s.Tally.Outside[i].Lines++
	return entry{s, len(s.Tally.Statistics) + i}
}

// add tallies what one pipeline found in the table in hand.
func (w *tableWorker) add(to entry, found *pipeline.Result) {
	tally, scores, f := to.Tally.At(to.index), &to.Scores[to.index], &w.findings
	if *scores == nil {
		*scores = make([]measure.Scores, len(w.Levels))
	}
	tally.Moments.Count++
	for i, level := range w.Levels {
		f.P, f.Tested, f.Selected, f.Level = found.P, found.Order, found.Selected(level), level
		tally.AddTable(f, i, &(*scores)[i])
	}
}

// subtractScores tallies a pipeline's paired differences from its reference.
func subtractScores(tally *measure.Statistic, own, reference entry) {
	ours, theirs := own.Scores[own.index], reference.Scores[reference.index]
	for level := range min(len(ours), len(theirs)) { // A skipped pipeline has no scores.
		tally.AddDifference(measure.FDRDifference, level, ours[level].FDR, theirs[level].FDR)
		tally.AddDifference(measure.SensitivityDifference, level, ours[level].Sensitivity, theirs[level].Sensitivity)
	}
}
