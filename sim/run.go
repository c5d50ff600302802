// Package sim measures two-sample tests on simulated datasets with imputed gaps.
//
// [Methods] is the front door. List your imputers and tests in it, and [Methods.Main] is the whole imputesim
// command line with them in it: scenario files, figures, check and shards. [Methods.Run] runs a scenario from
// a test, and returns its rows. The imputesim program is Methods{}.Main().
//
// For one cell with a linear imputer, [Run] takes a [Design] and needs no scenario.
package sim

import (
	"context"
	"errors"
	"fmt"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/numeric/student"
)

// Options size a simulation. Start from [DefaultOptions].
type Options struct {
	Replicates int64
	Level      float64
	Seed       uint64
	Workers    int  // 0 uses every core. It never changes a result.
	DrawRows   bool // Draw every row, even where the dataset's moments could be drawn at once.
}

// DefaultOptions are 100,000 replicates at level 0.05, with seed 1.
func DefaultOptions() Options { return Options{Replicates: 100_000, Level: 0.05, Seed: 1} }

// Run applies each statistic to the same datasets, and returns their measures in order.
// A statistic that panics gives an error that names the replicate.
// A design and seed give the datasets that the same scenario does with stream: 1.
func Run(ctx context.Context, design Design, options Options, statistics ...estimator.Statistic) ([]Measures, error) {
	cell, err := design.cell(options.DrawRows)
	if err = errors.Join(err, options.check(), checkStatistics(statistics)); err != nil {
		return nil, err
	}
	applied := make([]engine.Statistic, len(statistics))
	for i, statistic := range statistics {
		applied[i] = engine.Statistic{Name: statistic.Name, OfMoments: statistic.Test}
	}
	scoring := engine.Scoring{
		Plan:       engine.Plan{Cells: []*engine.Cell{&cell.Cell}, Seed: options.Seed, Replicates: options.Replicates},
		Statistics: func(int) []engine.Statistic { return applied },
		Tests:      student.NewTests([]float64{options.Level}),
	}
	totals, err := scoring.Job(engine.Options{}).Tally(ctx, engine.Pool{Workers: options.Workers})
	if err != nil {
		return nil, err
	}
	measures := make([]Measures, len(statistics))
	for i, statistic := range statistics {
		reading := measure.OneFeature.Read(&totals[0].Statistics[i], options.Replicates, cell.Target(options.Level))
		measures[i] = newMeasures(statistic.Name, options.Level, measure.OneFeature, reading)
		measures[i].RatioUnreliable = cell.Unreliable(method.Identify(statistic), options.Replicates)
	}
	return measures, nil
}

func (o Options) check() error {
	switch {
	case o.Replicates < 1 || o.Replicates > engine.MaxReplicates:
		return fmt.Errorf("replicates must be from 1 to %d", int64(engine.MaxReplicates))
	case !(o.Level >= engine.MinLevel && o.Level <= engine.MaxLevel):
		return fmt.Errorf("the level must be from %g to %g", engine.MinLevel, engine.MaxLevel)
	case o.Workers < 0 || o.Workers > engine.MaxWorkers:
		return fmt.Errorf("workers must be from 0 to %d", engine.MaxWorkers)
	}
	return nil
}

func checkStatistics(statistics []estimator.Statistic) error {
	if len(statistics) == 0 {
		return errors.New("there is no statistic to run")
	}
	for i, statistic := range statistics {
		if statistic.Name == "" || statistic.Test == nil {
			return fmt.Errorf("statistic %d needs a Name and a Test", i+1)
		}
	}
	return nil
}

// NewRand returns a seeded source for applying statistics to your own data. It is not safe for concurrent use.
func NewRand(seed uint64) estimator.Rand {
	stream := new(rng.Stream)
	stream.Seek(rng.NewKey(seed, "", "user"), 0)
	return stream
}
