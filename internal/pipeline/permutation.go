package pipeline

import (
	"context"
	"fmt"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
)

// WelchPermutation is the test that screening gives a table with no helper. A feature's p is the larger of Welch's p on
// the observed values and the permutation p from a [Shuffling]. level is the false discovery rate of the selection,
// which decides how many shuffles are needed, and most caps the shuffles of one feature.
//
// A feature whose Welch's p is above skipAbove keeps that p unshuffled, since shuffles can only raise it. That changes
// no selection at a level up to skipAbove, but it can move the order of the unselected a little. Pass 1 to skip none.
func WelchPermutation(level, skipAbove float64, most int) Test {
	run := func(ctx context.Context, job *Job) error {
		job.permutation.Level, job.permutation.Most = level, most
		return job.permutation.run(ctx, job, skipAbove)
	}
	settings := fmt.Sprint(level, skipAbove, most)
	return Test{Name: "welch_permutation", Settings: settings, IgnoresImputer: true, Run: run}
}

// permutation is the memory of [WelchPermutation].
type permutation struct {
	Shuffling
	features []Shuffled
	places   []int // Of features, in the job's table.
	sample   estimator.Sample
}

func (p *permutation) run(ctx context.Context, job *Job, skipAbove float64) error {
	table := job.Observed
	p.features, p.places = p.features[:0], p.places[:0]
	for place, name := range table.Names {
		classes := &job.observedMoments[place]
		for class, m := range classes {
			p.sample.Internal().Classes[class] = fit.Class{Observed: m.count, MeanS: m.mean, SS: m.squares}
		}
		result := welch.Test(&p.sample, nil)
		if result.Defined() {
			f := Shuffled{Key: name, T: result.T(), P: result.P()}
			f.Large = classes.fewest() > LargeClass || f.P > skipAbove
			p.features = append(p.features, f)
			p.places, job.Outcomes[place] = append(p.places, place), estimator.ByT(result)
		}
	}
	p.Seed, p.Size1 = job.shuffleSeed, table.Size1
	p.Values = func(feature int, into []float64) []float64 { return append(into, table.Columns[p.places[feature]]...) }
	if _, err := p.Run(ctx, p.features); err != nil {
		return err
	}
	for i, place := range p.places {
		job.Outcomes[place] = estimator.ByP(p.features[i].PPermutation, job.Outcomes[place].Result())
	}
	return nil
}
