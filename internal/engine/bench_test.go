package engine

import (
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/internal/source/population"
)

func testJob(sampler Sampler, replicates int64) *Job {
	class := population.Class{N: 100, HelperSD: 0.8, ResidualSD: 0.6, Missing: 0.3}
	return &Job{
		Cell: &Cell{
			Number: 1, Sampler: sampler, Imputer: fit.Imputer{Method: fit.ByClass},
			Population: population.Population{
				Classes: [2]population.Class{class, class}, Slope: 1, Errors: population.Normal, Mechanism: population.MCAR,
			},
		},
		Seed: 1, Replicates: replicates, Tests: student.NewTests([]float64{0.05}),
		Statistics: []estimator.Statistic{estimator.Naive(), estimator.Eq16(), estimator.Eq27(1)},
	}
}

// BenchmarkReplicate is for profiling; make bench gives the ratios that count.
func BenchmarkReplicate(b *testing.B) {
	for _, sampler := range []Sampler{Moments, Rows} {
		b.Run(string(sampler), func(b *testing.B) {
			if _, err := (Pool{Workers: 1}).Tally(b.Context(), []*Job{testJob(sampler, int64(b.N))}); err != nil {
				b.Fatal(err)
			}
		})
	}
}
