// Package compare answers "which pipeline should I use on my table?".
//
// No one knows which of a real table's features differ, so no pipeline can be scored on it. But it can be scored on
// copies of the table in which the truth is known. A [model] holds what the copies keep, and a [dealer] makes them,
// under each [Reading] of why values are missing. The engine then runs every [Entrant] on the same copies, as it does
// on simulated tables, and recommend.go picks the one that finds the most without too many false discoveries.
package compare

import (
	"context"
	"math"
	"time"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/pipeline"
	"example.com/imputesim/internal/study/bridge"
)

// Limits on the options.
const (
	MostReplicates = 100_000 // Each copy's sensitivities are kept, for the paired comparisons.
	LargestEffect  = 1000
)

// DefaultReplicates is 200, or as many as a verdict at the level needs.
func DefaultReplicates(level float64) int64 {
	return max(200, int64(math.Ceil(measure.MinExpectedRejections/level-1e-9)))
}

// Options say what to compare, and on what copies.
type Options struct {
	Imputers []*method.Imputer
	Tests    []*method.Statistic
	Command  child.Command // The user's own imputer or pipeline, or nil.

	Readings []Reading
	Real     float64 // The share of features that get a planted difference.
	Effect   float64 // Its size in SDs, or 0 to take it from the counts of values.

	Level, MinObserved float64
	Replicates         int64 // Copies under each condition.
	Seed               uint64
}

// Comparison is a race of pipelines on copies of a table. Its entrants have results once it has run.
type Comparison struct {
	Options
	Entrants []*Entrant

	classes    bridge.Classes
	model      *model
	conditions []condition
	leftOut    []string // A sentence for each method that can't work on the table.
}

// New prepares a comparison. classes names the table's classes, for the reader and for a command.
// Features that no pipeline would be shown are left out of the copies.
func New(ctx context.Context, table *estimator.FeatureTable, classes bridge.Classes, o Options) (*Comparison, error) {
	m, err := newModel(ctx, pipeline.Kept(table, o.MinObserved), o.Real, o.Effect)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Options: o, classes: classes, model: m, conditions: m.gaps.conditions(o.Readings)}
	return c, c.enter()
}

// Copies is how many tables every pipeline is run on. [Comparison.Run] reports its progress in copies.
func (c *Comparison) Copies() int64 { return c.Replicates * int64(len(c.conditions)) }

// Forecast is the seconds that one worker would take, going by the first copy.
func (c *Comparison) Forecast(ctx context.Context) (float64, error) {
	start := time.Now()
	_, err := c.job(c.conditions[:1], 1).Tally(ctx, engine.Pool{Workers: 1})
	return time.Since(start).Seconds() * float64(c.Copies()), err
}

// Run scores every pipeline under every condition.
func (c *Comparison) Run(ctx context.Context, pool engine.Pool) error {
	trees := make([]measure.Tree, len(c.conditions))
	err := c.job(c.conditions, c.Replicates).Run(ctx, pool, func(block engine.Scored) error {
		// Only its output shows whether a command is an imputer or a whole pipeline.
		for _, outside := range block.Tally.Outside[len(c.Entrants)-len(block.Tally.Statistics):] {
			c.Entrants = append(c.Entrants, c.newEntrant(bridge.External, outside.Name))
		}
		for i, entrant := range c.Entrants {
			found := &entrant.results[block.Cell].sensitivities
			*found = append(*found, block.Scores[i][0].Sensitivity...)
		}
		trees[block.Cell].Push(block.Node())
		return nil
	})
	if err != nil {
		return err
	}
	target := measure.Target{Level: c.Level}
	for condition, total := range measure.Totals(trees) {
		tallies := total.Statistics
		for _, outside := range total.Outside {
			tallies = append(tallies, outside.Statistic)
		}
		for i, entrant := range c.Entrants {
			entrant.results[condition].Measures = measure.Tables.Read(&tallies[i], c.Replicates, target)
		}
	}
	return nil
}

// job has a cell for each condition.
func (c *Comparison) job(conditions []condition, replicates int64) engine.Job {
	var pipelines []pipeline.Pipeline
	for _, entrant := range c.Entrants {
		pipelines = append(pipelines, entrant.pipeline)
	}
	plan := engine.Tables{Seed: c.Seed, Replicates: replicates, Levels: []float64{c.Level}, Command: c.Command != nil}
	for _, condition := range conditions {
		plan.Cells = append(plan.Cells, engine.TableCell{
			Place: "condition " + condition.String(), Source: copies{c.model, condition},
			MinObserved: c.MinObserved, Pipelines: pipelines,
			Work: 1, // So that progress counts copies.
		})
	}
	var options engine.Options
	if c.Command != nil {
		command := &bridge.Command{Words: c.Command, Classes: c.classes, Tests: method.CommandTests(c.Tests)}
		options.OutsideTable = command.Pipelines
	}
	return plan.Job(options)
}
