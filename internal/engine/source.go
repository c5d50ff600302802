package engine

import (
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/draw"
	"example.com/imputesim/internal/source/population"
)

// Source can draw any replicate of a cell. Goroutines share it, each through its own [Drawer].
type Source struct {
	cell      *Cell
	seed      uint64
	standard  population.Standard
	identity  string
	selection *draw.Selection

	data, spare, order, noise rng.Key
}

// NewSource prepares a cell. The streams leave out the imputer, so imputers are compared on the same datasets.
func NewSource(cell *Cell, seed uint64) *Source {
	s := &Source{cell: cell, seed: seed, standard: cell.Population.Standardise()}
	s.identity = s.standard.Identity()
	s.selection = draw.NewSelection(&s.standard)
	s.data, s.noise = s.key("data"), s.key("noise")
	if cell.Sampler == Rows {
		s.spare, s.order = s.key("spare helpers"), s.key("order")
	}
	return s
}

func (s *Source) key(purpose string) rng.Key { return rng.NewKey(s.seed, s.identity, purpose) }

// largestBatch keeps a batch's moments in the nearest cache, beside the tables that draws use.
const largestBatch = 16

// Drawer draws replicates a batch at a time, without allocating.
type Drawer struct {
	source  *Source
	rows    *draw.Rows // One of these two is nil.
	moments *draw.Moments
	streams draw.Streams

	batch       []fit.Sealed // The moments of the replicates from first on.
	first       int64
	missingRows float64 // In the whole batch.
	allTestable bool
	replicate   int64                          // The one in hand, which methods' streams follow.
	dataset     estimator.Dataset              // It holds rows only if the batch is one replicate.
	results     [largestBatch]estimator.Result // Scratch for observers.
}

// NewDrawer returns a drawer for one goroutine.
func (s *Source) NewDrawer() *Drawer {
	d := &Drawer{source: s}
	p := &s.cell.Population
	d.dataset.Zero = -p.Classes[0].Mean / p.SD(0)
	if s.cell.Sampler == Rows {
		d.rows = draw.NewRows(&s.standard, s.selection, s.cell.Stream)
	} else {
		d.moments = draw.NewMoments(&s.standard)
	}
	return d
}

// newRand is a method's own stream, which follows the drawer from one replicate to the next.
func (d *Drawer) newRand(key rng.Key) estimator.Rand { return rng.NewLazy(key, &d.replicate) }

func (d *Drawer) seek(replicate int64) {
	d.streams.Data.Seek(d.source.data, replicate)
	if d.source.standard.SpareHelpers > 0 {
		d.streams.Spare.Seek(d.source.spare, replicate)
	}
}

// draw makes the batch so many replicates from first on, counted from 0, with nothing imputed.
func (d *Drawer) draw(ctx context.Context, first int64, count int, holdRows bool) error {
	d.first, d.batch = first, fit.Resize(d.batch, count)
	for i := range d.batch {
		replicate, data := first+int64(i), d.batch[i].Data()
		if d.rows == nil {
			d.streams.Data.Seek(d.source.data, replicate)
			d.moments.Draw(&d.streams.Data, &data.Classes)
		} else if err := d.drawRows(ctx, replicate, data, holdRows); err != nil {
			return err
		}
	}
	missingRows, allTestable := 0.0, true
	for i := range d.batch {
		data := d.batch[i].Data()
		data.Count()
		missingRows += data.Size - data.Observed
		allTestable = allTestable && data.Testable()
	}
	d.missingRows, d.allTestable = missingRows, allTestable
	return nil
}

func (d *Drawer) drawRows(ctx context.Context, replicate int64, data *fit.Data, hold bool) error {
	d.seek(replicate)
	if !hold {
		return d.rows.Draw(ctx, &d.streams, data, nil)
	}
	d.streams.Order.Seek(d.source.order, replicate)
	return d.rows.Draw(ctx, &d.streams, data, &d.dataset)
}

// sample takes one of the batch in hand, and returns its moments.
func (d *Drawer) sample(i int) *estimator.Sample {
	d.replicate = d.first + int64(i)
	return (*estimator.Sample)(&d.batch[i])
}

// datasetOf is [Drawer.sample], with whatever rows are held. It lasts until the next call.
func (d *Drawer) datasetOf(i int) *estimator.Dataset {
	d.dataset.Sample = d.sample(i)
	return &d.dataset
}

// ShowsGapsInOrder reports whether [Drawer.EachRow] gives the rows as they are drawn, with their gaps together.
// It does so on the first stream version, and for a dataset too large to hold.
func (c *Cell) ShowsGapsInOrder() bool { return c.Stream == 1 || !c.CanHoldRows() }

// EachRow visits a replicate's rows in the user's units. The cell's sampler must be [Rows].
// A row is its helpers and then its S, which is NaN in a gap. Classes count from 1.
func (d *Drawer) EachRow(ctx context.Context, replicate int64, visit func(class int, row []float64)) error {
	p := &d.source.cell.Population
	unit, meanH, meanS := p.SD(0), p.HelperMean(), p.Classes[0].Mean
	restore := func(class int, row []float64) {
		for i := range row {
			row[i] *= unit
		}
		row[0] += meanH
		row[len(row)-1] += meanS
		visit(class+1, row)
	}
	if d.source.cell.ShowsGapsInOrder() {
		d.seek(replicate)
		return d.rows.Each(ctx, &d.streams, restore)
	}
	err := d.draw(ctx, replicate, 1, true)
	var row []float64
	for i := 0; i < len(d.dataset.S) && err == nil; i++ {
		row = row[:0]
		for _, helper := range d.dataset.Helpers {
			row = append(row, helper[i])
		}
		row = append(row, d.dataset.S[i])
		class := 0
		if i >= d.dataset.Size1 {
			class = 1
		}
		restore(class, row)
		err = ctx.Err()
	}
	return err
}
