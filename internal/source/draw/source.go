// Package draw generates datasets: row by row, or straight from the exact law of their moments.
//
// [Source.Moments] costs the same at any n, and serves normal data with gaps completely at random. [Source.Rows] serves
// any population. It draws a chunk of standardised errors at a time, and hands each chunk to whatever needs it:
// the sums for one helper, the sums for several, and a dataset that holds its rows.
// The stream version decides only how those errors are drawn and summed: see stream1.go and stream2.go.
//
// A [TableSampler] draws whole tables of many features, always in the kernel.
package draw

import (
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// Source can draw any replicate of a population. Goroutines share it, each through a [Sampler] of its own.
type Source struct {
	population *population.Population
	seed       uint64
	identity   string
	data       rng.Key
	unit       float64 // σ_1.
	laws       [2]classLaw
	scores     *[2]kernel.Score // Nil where the gaps are completely at random.
}

// NewSource prepares a population. Its streams depend on nothing else, so all methods see the same datasets.
func NewSource(p *population.Population, seed uint64) *Source {
	s := &Source{population: p, seed: seed, identity: p.Identity(), unit: p.SD(0)}
	s.data, s.laws = s.Key("data"), [2]classLaw{lawOf(p, 0), lawOf(p, 1)}
	if p.Mechanism.Selective() {
		s.scores = &[2]kernel.Score{scoreOf(p, 0), scoreOf(p, 1)}
	}
	return s
}

// Key names the population's streams for one purpose.
func (s *Source) Key(purpose string) rng.Key { return rng.NewKey(s.seed, s.identity, purpose) }

// Sampler draws replicates without allocating. One goroutine at a time may use it.
type Sampler interface {
	// Draw sets batch to the moments of the replicates from first on, counted from 0, with nothing imputed.
	// held is nil, or gets the rows of a batch of one from a [RowSampler].
	Draw(ctx context.Context, first int64, batch []estimator.Sample, held *estimator.Dataset) error
}

func classSizes(p *population.Population, stream *rng.Stream) (one, two int) {
	one, two = p.Classes[0].N, p.Classes[1].N
	if !p.RandomClasses {
		return one, two
	}
	drawn := stream.Binomial(one+two, float64(one)/float64(one+two))
	return drawn, one + two - drawn
}

// gapCount is how many of a class's n rows go missing under the two MCAR mechanisms.
func gapCount(p *population.Population, class, n int, stream *rng.Stream) int {
	if p.Mechanism == population.MCAR {
		return population.Gaps(p.Classes[class].Missing, n)
	}
	return stream.Binomial(n, p.Classes[class].Missing)
}
