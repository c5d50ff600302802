package draw

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/rng"
)

// Draw implements [Sampler]. The moments are the same whether or not the rows are held.
func (r *RowSampler) Draw(ctx context.Context, first int64, batch []estimator.Sample, held *estimator.Dataset) error {
	if r.plain != nil && held == nil {
		r.plain.draw(first, batch)
	} else {
		for i := range batch {
			if err := r.draw(ctx, first+int64(i), batch[i].Internal(), held); err != nil {
				return err
			}
		}
	}
	for i := range batch { // Apart, so that the divisions of several replicates overlap.
		batch[i].Internal().Count()
	}
	return nil
}

func (r *RowSampler) draw(ctx context.Context, replicate int64, data *fit.Data, held *estimator.Dataset) error {
	if r.spares != nil {
		r.wide.Reset(r.population.Helpers())
		data.Wide = &r.wide
	}
	if held != nil {
		r.empty(held)
	}
	r.sums = [2]fit.Raw{}
	err := r.chunks(ctx, replicate, func(class int, z, e, missingZ []float64) {
		r.add(&r.sums[class], z, e, missingZ)
		if r.spares != nil || held != nil {
			r.spread(class, r.values(class, z, e), &r.wide.Observed[class], held)
			r.spread(class, r.values(class, missingZ, nil), &r.wide.Missing[class], held)
		}
	})
	r.source.setClasses(&r.sums, data)
	if held != nil && err == nil { // The rows were drawn with their gaps together, which no method may see.
		r.shuffle(held, replicate)
	}
	return err
}

// add takes a chunk's errors into a class's sums.
func (r *RowSampler) add(s *fit.Raw, z, e, missingZ []float64) {
	sumZ, sumE, zz, ze, ee, missingSumZ, missingZZ := r.data.sum(z, e, missingZ)
	s.Observed, s.Missing = s.Observed+float64(len(z)), s.Missing+float64(len(missingZ))
	s.H, s.S, s.HH, s.SH, s.SS = s.H+sumZ, s.S+sumE, s.HH+zz, s.SH+ze, s.SS+ee
	s.MissingH, s.MissingHH = s.MissingH+missingSumZ, s.MissingHH+missingZZ
}

// Each visits a replicate's rows in the user's units. A row is its helpers and then its S, which is NaN in a gap.
// Classes count from 0. inDrawnOrder gives the rows as they are drawn, with their gaps together, and holds none.
func (r *RowSampler) Each(ctx context.Context, replicate int64, inDrawnOrder bool, visit func(int, []float64)) error {
	p, row := r.population, make([]float64, len(r.columns))
	visitRows := func(class int, columns [][]float64, start, end int) {
		for i := start; i < end && ctx.Err() == nil; i++ {
			for j, column := range columns {
				row[j] = column[i] * r.source.unit
			}
			row[0] += p.HelperMean()
			row[len(row)-1] += p.Classes[0].Mean
			visit(class, row)
		}
	}
	if inDrawnOrder {
		return cmp.Or(r.chunks(ctx, replicate, func(class int, z, e, missingZ []float64) {
			visitRows(class, r.values(class, z, e), 0, len(z))
			visitRows(class, r.values(class, missingZ, nil), 0, len(missingZ))
		}), ctx.Err())
	}
	d := &r.listed
	if err := r.draw(ctx, replicate, new(fit.Data), d); err != nil {
		return err
	}
	columns := append(slices.Clip(d.Helpers), d.S)
	visitRows(0, columns, 0, d.Size1)
	visitRows(1, columns, d.Size1, len(d.S))
	return ctx.Err()
}

// values turns errors into columns of the helpers and S, which last until the next call. e is nil for missing rows.
func (r *RowSampler) values(class int, zs, es []float64) [][]float64 {
	r.buffers = column.Resize(r.buffers, len(r.columns))
	for i := range r.columns {
		r.columns[i] = r.buffers[i][:len(zs)]
	}
	law := r.source.laws[class]
	h, s := r.columns[0], r.columns[len(r.columns)-1]
	for i, z := range zs {
		h[i], s[i] = law.helperMean+law.helper*z, math.NaN()
	}
	for i, e := range es {
		s[i] = law.mean + law.explained*zs[i] + law.residual*e
	}
	mean, sd := float64(class)*r.population.SpareShift/r.source.unit, 1/r.source.unit
	for spare := 1; spare <= r.population.SpareHelpers; spare++ {
		r.spares.fill(&r.buffers[spare], len(zs))
		kernel.Affine(r.columns[spare], r.columns[spare], sd, mean)
	}
	return r.columns
}

// spread hands a chunk's columns to the rows that are held, and to the sums for several helpers.
func (r *RowSampler) spread(class int, columns [][]float64, sums *fit.Sums, held *estimator.Dataset) {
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
func (r *RowSampler) empty(d *estimator.Dataset) {
	helpers, rows := r.population.Helpers(), r.population.Size()
	d.Zero = -r.population.Classes[0].Mean / r.source.unit
	d.S, d.Size1 = column.Room(d.S, rows), 0
	d.Helpers = column.Resize(d.Helpers, helpers)
	for i := range d.Helpers {
		d.Helpers[i] = column.Room(d.Helpers[i], rows)
	}
}

// shuffle puts each class's rows in a random order, by the Fisher–Yates shuffle.
func (r *RowSampler) shuffle(d *estimator.Dataset, replicate int64) {
	var stream rng.Stream
	stream.Seek(r.orderKey, replicate)
	order := column.Resize(r.order, len(d.S))
	for _, class := range [2][2]int{{0, d.Size1}, {d.Size1, len(d.S)}} {
		for start, i := class[0], class[0]; i < class[1]; i++ {
			order[i] = int32(i)
			if i > start {
				offset, _ := rng.TwoBelow(stream.Uint64(), i-start+1, 1)
				order[i], order[start+offset] = order[start+offset], int32(i)
			}
		}
	}
	r.order = order
	d.S, r.shuffled = column.Gather(r.shuffled, d.S, order), d.S
	for i, helper := range d.Helpers {
		d.Helpers[i], r.shuffled = column.Gather(r.shuffled, helper, order), helper
	}
}
