// Package sim measures two-sample statistics on simulated datasets with imputed gaps.
//
// Describe a [Design], pass it to [Run] with statistics from package estimator or of your own,
// and read the [Measures]. A design and seed give the datasets that the same scenario file does.
package sim

import (
	"context"
	"errors"
	"fmt"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/internal/method/theory"
	"example.com/imputesim/internal/source/rng"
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
func Run(ctx context.Context, design Design, options Options, statistics ...estimator.Statistic) ([]Measures, error) {
	cell, err := design.cell(options.DrawRows)
	if err = errors.Join(err, options.check(), checkStatistics(statistics)); err != nil {
		return nil, err
	}
	totals, err := engine.Pool{Workers: options.Workers}.Tally(ctx, []*engine.Job{{
		Cell: cell, Seed: options.Seed, Replicates: options.Replicates,
		Statistics: statistics, Tests: student.NewTests([]float64{options.Level}),
	}})
	if err != nil {
		return nil, err
	}
	measures := make([]Measures, len(statistics))
	for i, statistic := range statistics {
		m := totals[0].Measure(i, 0, measure.Target{Level: options.Level, Effect: cell.Population.Effect(), Unit: cell.Population.SD(0)})
		measures[i] = Measures{
			Statistic: statistic.Name, Level: options.Level, Replicates: m.Replicates, Undefined: m.Undefined,
			Rejection: Estimate(m.Rejection.Estimate), RejectionLow: m.Rejection.Low, RejectionHigh: m.Rejection.High,
			VarianceRatio: Estimate(m.VarianceRatio), RatioUnreliable: theory.UnreliableRatio(cell, statistic.Name, options.Replicates),
			Bias: Estimate(m.Bias), EmpiricalVariance: m.EmpiricalVariance, Verdict: Verdict(m.Verdict),
		}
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
