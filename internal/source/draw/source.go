package draw

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// Source can draw any replicate of a population. Goroutines share it, each through a [Sampler] of its own.
type Source struct {
	population *population.Population
	standard   population.Standard
	seed       uint64
	identity   string
	selection  *Selection
	data       rng.Key
}

// NewSource prepares a population. Its streams depend on nothing else, so all methods see the same datasets.
func NewSource(p *population.Population, seed uint64) *Source {
	s := &Source{population: p, standard: p.Standardise(), seed: seed}
	s.identity, s.selection = s.standard.Identity(), NewSelection(&s.standard)
	s.data = s.Key("data")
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

type momentSampler struct {
	*Moments
	key    rng.Key
	stream rng.Stream
}

// Moments returns a sampler that draws no rows.
func (s *Source) Moments() Sampler {
	return &momentSampler{Moments: NewMoments(&s.standard), key: s.data}
}

func (s *momentSampler) Draw(_ context.Context, first int64, batch []estimator.Sample, _ *estimator.Dataset) error {
	for i := range batch {
		s.stream.Seek(s.key, first+int64(i))
		s.Moments.Draw(&s.stream, &batch[i].Internal().Classes)
	}
	for i := range batch {
		batch[i].Internal().Count()
	}
	return nil
}

// RowSampler draws every row of a dataset.
type RowSampler struct {
	rows         *Rows
	source       *Source
	spare, order rng.Key
	streams      Streams
	listed       estimator.Dataset
}

// Rows returns a row sampler for a stream version.
func (s *Source) Rows(version int) *RowSampler {
	rows := NewRows(&s.standard, s.selection, version)
	return &RowSampler{rows: rows, source: s, spare: s.Key("spare helpers"), order: s.Key("order")}
}

func (r *RowSampler) seek(replicate int64) {
	r.streams.Data.Seek(r.source.data, replicate)
	if r.source.standard.SpareHelpers > 0 {
		r.streams.Spare.Seek(r.spare, replicate)
	}
}

// Draw implements [Sampler].
func (r *RowSampler) Draw(ctx context.Context, first int64, batch []estimator.Sample, held *estimator.Dataset) error {
	if held != nil {
		r.streams.Order.Seek(r.order, first)
		held.Zero = -r.source.population.Classes[0].Mean / r.source.population.SD(0)
	}
	for i := range batch {
		r.seek(first + int64(i))
		if err := r.rows.Draw(ctx, &r.streams, batch[i].Internal(), held); err != nil {
			return err
		}
		batch[i].Internal().Count()
	}
	return nil
}

// Each visits a replicate's rows in the user's units. A row is its helpers and then its S, which is NaN in a gap.
// Classes count from 0. inDrawnOrder gives the rows as they are drawn, with their gaps together, and holds none.
func (r *RowSampler) Each(ctx context.Context, replicate int64, inDrawnOrder bool, visit func(int, []float64)) error {
	p := r.source.population
	unit, meanH, meanS := p.SD(0), p.HelperMean(), p.Classes[0].Mean
	restore := func(class int, row []float64) {
		floats.Scale(unit, row)
		row[0] += meanH
		row[len(row)-1] += meanS
		visit(class, row)
	}
	if inDrawnOrder {
		r.seek(replicate)
		return r.rows.Each(ctx, &r.streams, restore)
	}
	d := &r.listed
	err := r.Draw(ctx, replicate, make([]estimator.Sample, 1), d)
	var row []float64
	for i := 0; i < len(d.S) && err == nil; i++ {
		row = row[:0]
		for _, helper := range d.Helpers {
			row = append(row, helper[i])
		}
		row = append(row, d.S[i])
		restore(column.OneIf(i >= d.Size1), row)
		err = ctx.Err()
	}
	return err
}
