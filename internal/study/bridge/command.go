package bridge

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync/atomic"

	"example.com/imputesim/estimator"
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
	Tests   []pipeline.Test // They follow the command if it proves to be an imputer.
	Classes Classes         // The zero value is [Numbered].

	imputed, tested atomic.Bool
}

// Call is one table for a command.
type Call struct {
	Table       *estimator.FeatureTable
	MinObserved float64 // That of the plan which will run the pipelines. The command sees only the features it keeps.
	Seed        uint64
	Variables   []string // More for the command's environment, as NAME=VALUE.
}

// Pipelines runs the command on a table, and returns pipelines that replay its answer when a worker runs them on that
// table. An imputer gets one for each of Tests, and a whole pipeline gets one alone.
func (c *Command) Pipelines(ctx context.Context, call Call) (pipelines []pipeline.Pipeline, err error) {
	sent := Table{Classes: cmp.Or(c.Classes, Numbered), Features: pipeline.Kept(call.Table, call.MinObserved)}
	if len(sent.Features.Columns) == 0 {
		return nil, input.Errorf("no feature has enough values to be given to the command")
	}
	read := func(output io.Reader) (err error) {
		pipelines, err = c.read(ctx, sent, output)
		if err == nil && c.imputed.Load() && c.tested.Load() {
			err = input.Errorf("it printed a completed table for one table, and feature,p for another")
		}
		return err
	}
	err = c.Words.Do(ctx, child.Call{Seed: call.Seed, Variables: call.Variables, Feed: sent.Write, Read: read})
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
	return []pipeline.Pipeline{{Imputer: pipeline.Imputer{Name: External}, Test: pipeline.Test{Name: External, Run: run}}}
}

func replayFilled(filled [][]float64, tests []pipeline.Test) (pipelines []pipeline.Pipeline) {
	fill := func(_ context.Context, job *pipeline.Job) error {
		for i, values := range job.Completed.Columns {
			copy(values, filled[i])
		}
		return nil
	}
	for _, test := range tests {
		pipelines = append(pipelines, pipeline.Pipeline{Imputer: pipeline.Imputer{Name: External, Fill: fill}, Test: test})
	}
	return pipelines
}
