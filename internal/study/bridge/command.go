package bridge

import (
	"context"
	"io"
	"slices"
	"sync/atomic"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/scenario"
)

// External names the command's imputer and, if it is a whole pipeline, its test.
const External = scenario.ExternalImputation

// Command is a user's imputer or whole pipeline. It is safe for concurrent use.
type Command struct {
	Words   child.Command
	Classes Classes
	Tests   []pipeline.Test // They follow the command if it proves to be an imputer.
	// Variables, if set, gives more for the command's environment in a cell, each as NAME=VALUE.
	Variables func(cell int) []string

	imputed, tested atomic.Bool
}

// Pipelines runs the command on the features that a table's pipelines would keep, and returns pipelines that replay
// its answer when a worker runs them on that table. An imputer gets one for each of Tests, and a whole pipeline gets
// one alone.
func (c *Command) Pipelines(ctx context.Context, t engine.OutsideTable) (pipelines []pipeline.Pipeline, err error) {
	sent := Table{Classes: c.Classes, Features: pipeline.Kept(t.Table, t.MinObserved)}
	if len(sent.Features.Columns) == 0 {
		return nil, input.Errorf("no feature has enough values to be given to the command")
	}
	call := child.Call{Seed: t.Seed, Feed: sent.Write}
	if c.Variables != nil {
		call.Variables = c.Variables(t.Cell)
	}
	call.Read = func(output io.Reader) (err error) {
		pipelines, err = c.read(ctx, sent, output)
		if err == nil && c.imputed.Load() && c.tested.Load() {
			err = input.Errorf("it printed a completed table for one table, and feature,p for another")
		}
		return err
	}
	err = c.Words.Do(ctx, call)
	return pipelines, err
}

func (c *Command) read(ctx context.Context, sent Table, output io.Reader) ([]pipeline.Pipeline, error) {
	reader, err := newReader(ctx, output, slices.Concat(sent.Features.Names, []string{featureColumn}))
	if err != nil {
		return nil, err
	}
	if sent.holdsPValues(reader) {
		outcomes, err := sent.readPValues(reader)
		c.tested.Store(true)
		return replayPValues(outcomes), err
	}
	filled := make([][]float64, len(sent.Features.Columns))
	for i := range filled {
		filled[i] = make([]float64, sent.Features.Rows())
	}
	if _, err := sent.readCompleted(reader, filled, "; or print the columns feature and p"); err != nil {
		return nil, err
	}
	c.imputed.Store(true)
	return replayFilled(filled, c.Tests), nil
}

func replayPValues(outcomes []estimator.Outcome) []pipeline.Pipeline {
	run := func(_ context.Context, job *pipeline.Job) error {
		copy(job.Outcomes, outcomes)
		return nil
	}
	test := pipeline.Test{Name: External, Run: run}
	return []pipeline.Pipeline{{Imputer: pipeline.Imputer{Name: External}, Test: test}}
}

func replayFilled(filled [][]float64, tests []pipeline.Test) (pipelines []pipeline.Pipeline) {
	fill := func(_ context.Context, job *pipeline.Job) error {
		for i, values := range job.Completed.Columns {
			copy(values, filled[i])
		}
		return nil
	}
	imputer := pipeline.Imputer{Name: External, Fill: fill}
	for _, test := range tests {
		pipelines = append(pipelines, pipeline.Pipeline{Imputer: imputer, Test: test})
	}
	return pipelines
}
