package draw

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
)

// Draw draws a dataset and sets its moments. If held is not nil it also gets the rows, in an order
// that says nothing of the gaps. The moments are the same either way.
func (r *Rows) Draw(ctx context.Context, streams *Streams, data *fit.Data, held *estimator.Dataset) error {
	helpers := 1 + r.population.SpareHelpers
	if helpers > 1 {
		r.wide.Reset(helpers)
		data.Wide = &r.wide
	}
	if held != nil {
		empty(held, helpers, r.population.Classes[0].N+r.population.Classes[1].N)
	}
	r.sums = [2]rowSums{}
	err := r.chunks(ctx, streams, func(class int, z, e, missingZ []float64) {
		r.data.sum(&r.sums[class], z, e, missingZ)
		if helpers > 1 || held != nil {
			r.spread(class, r.values(class, z, e), &r.wide.Observed[class], held)
			r.spread(class, r.values(class, missingZ, nil), &r.wide.Missing[class], held)
		}
	})
	for class := range r.sums {
		r.sums[class].setClass(&r.laws[class], &data.Classes[class])
	}
	if held != nil && err == nil {
		shuffleRows(held, 0, held.Size1, &streams.Order)
		shuffleRows(held, held.Size1, len(held.S), &streams.Order)
	}
	return err
}

// Each visits the rows of the dataset that Draw would draw, as they are drawn, and holds none.
// A row is its helpers and then its S, which is NaN in a gap. Classes count from 0.
func (r *Rows) Each(ctx context.Context, streams *Streams, visit func(class int, row []float64)) error {
	row := make([]float64, len(r.columns))
	visitAll := func(class int, columns [][]float64) {
		for i := range columns[0] {
			for j, column := range columns {
				row[j] = column[i]
			}
			visit(class, row)
		}
	}
	return r.chunks(ctx, streams, func(class int, z, e, missingZ []float64) {
		visitAll(class, r.values(class, z, e))
		visitAll(class, r.values(class, missingZ, nil))
	})
}

// values turns errors into columns of the helpers and S, which last until the next call. e is nil for missing rows.
func (r *Rows) values(class int, zs, es []float64) [][]float64 {
	r.buffers = slices.Grow(r.buffers[:0], len(r.columns))[:len(r.columns)]
	for i := range r.columns {
		r.columns[i] = r.buffers[i][:len(zs)]
	}
	law := r.laws[class]
	h, s := r.columns[0], r.columns[len(r.columns)-1]
	for i, z := range zs {
		h[i], s[i] = law.helperMean+law.helper*z, math.NaN()
	}
	for i, e := range es {
		s[i] = law.mean + law.explained*zs[i] + law.residual*e
	}
	mean, sd := r.population.Classes[class].SpareMean, r.population.SpareSD
	for spare := 1; spare <= r.population.SpareHelpers; spare++ {
		r.spares.fill(&r.buffers[spare], len(zs))
		column := r.columns[spare]
		for i, x := range column {
			column[i] = mean + sd*x
		}
	}
	return r.columns
}

// spread hands a chunk's columns to the rows that are held, and to the sums for several helpers.
func (r *Rows) spread(class int, columns [][]float64, sums *fit.Sums, held *estimator.Dataset) {
	if held != nil {
		for i := range held.Helpers {
			held.Helpers[i] = append(held.Helpers[i], columns[i]...)
		}
		held.S = append(held.S, columns[len(columns)-1]...)
		if class == 0 {
			held.Size1 = len(held.S)
		}
	}
	if r.population.SpareHelpers > 0 {
		sums.AddColumns(columns[:len(sums.Means)])
	}
}

// empty makes room for all the rows at once, since columns that grew bit by bit would leave as much again as garbage.
func empty(d *estimator.Dataset, helpers, rows int) {
	d.S, d.Size1 = slices.Grow(d.S[:0], rows), 0
	d.Helpers = slices.Grow(d.Helpers[:0], helpers)[:helpers]
	for i := range d.Helpers {
		d.Helpers[i] = slices.Grow(d.Helpers[i][:0], rows)
	}
}

// shuffleRows puts the rows from start up to end in a random order.
func shuffleRows(d *estimator.Dataset, start, end int, stream *rng.Stream) {
	for i := start + 1; i < end; i++ {
		offset, _ := bits.Mul64(stream.Uint64(), uint64(i-start+1))
		j := start + int(offset)
		d.S[i], d.S[j] = d.S[j], d.S[i]
		for _, helper := range d.Helpers {
			helper[i], helper[j] = helper[j], helper[i]
		}
	}
}
