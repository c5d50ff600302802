package engine

import (
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/source/draw"
	"example.com/imputesim/internal/source/population"
	"example.com/imputesim/internal/source/rng"
)

// Limits on a simulation.
const (
	MaxReplicates = 100_000_000_000
	MinLevel      = 1e-6
	MaxLevel      = 0.5
	MaxWorkers    = 4096
)

// Sampler is a way to draw datasets.
type Sampler string

// The samplers.
const (
	Moments Sampler = "moments"
	Rows    Sampler = "rows"
)

// Cell is one population with one imputer, in the user's units.
type Cell struct {
	Number     int // From 1, for messages. No random stream depends on it.
	Population population.Population
	Imputer    fit.Imputer
	Sampler    Sampler
}

const (
	maxBlockReplicates = 1024
	blockRows          = 1 << 17
)

// BlockSize is the number of replicates in each of the cell's blocks but the last.
func (c *Cell) BlockSize() int64 {
	if c.Sampler == Moments {
		return maxBlockReplicates
	}
	return int64(min(max(blockRows/c.Population.Size(), 1), maxBlockReplicates))
}

// Blocks is the number of blocks that hold so many replicates.
func (c *Cell) Blocks(replicates int64) int64 {
	return (replicates + c.BlockSize() - 1) / c.BlockSize()
}

// Cost is roughly the work of so many replicates, counted in rows drawn. It weights the progress bar.
func (c *Cell) Cost(replicates int64) float64 {
	const perReplicate = 35
	if c.Sampler == Moments {
		return float64(replicates) * perReplicate
	}
	return float64(replicates) * (perReplicate + float64(c.Population.Size()))
}

// Source can draw any replicate of a cell. Goroutines share it, each through its own [Drawer].
type Source struct {
	cell        *Cell
	seed        uint64
	standard    population.Standard
	identity    string
	selection   *draw.Selection
	imputer     fit.Imputer
	data, noise rng.Key
}

// NewSource prepares a cell. The streams leave out the imputer, so imputers are compared on the same datasets.
func NewSource(cell *Cell, seed uint64) *Source {
	s := &Source{cell: cell, seed: seed, standard: cell.Population.Standardise(), imputer: cell.Imputer}
	s.identity = s.standard.Identity()
	s.selection = draw.NewSelection(&s.standard)
	s.imputer.KnownLine = cell.Population.StandardLine(cell.Imputer.KnownLine)
	s.data, s.noise = s.key("data"), s.key("noise")
	return s
}

func (s *Source) key(purpose string) rng.Key { return rng.NewKey(s.seed, s.identity, purpose) }

// Drawer draws replicates one after another, without allocating.
type Drawer struct {
	source    *Source
	rows      *draw.Rows // One of these two is nil.
	moments   *draw.Moments
	stream    rng.Stream
	noise     fit.Rand
	replicate int64
	sample    fit.Sealed
}

// NewDrawer returns a drawer for one goroutine.
func (s *Source) NewDrawer() *Drawer {
	d := &Drawer{source: s}
	d.noise = rng.NewLazy(s.noise, &d.replicate)
	if s.cell.Sampler == Rows {
		d.rows = draw.NewRows(&s.standard, s.selection)
	} else {
		d.moments = draw.NewMoments(&s.standard)
	}
	return d
}

// Draw draws and imputes a replicate, counted from 0. The result lasts until the next call.
func (d *Drawer) Draw(ctx context.Context, replicate int64) (*fit.Data, error) {
	d.replicate = replicate
	d.stream.Seek(d.source.data, replicate)
	data := d.sample.Data()
	if d.rows == nil {
		d.moments.Draw(&d.stream, &data.Classes)
	} else if err := d.rows.Moments(ctx, &d.stream, &data.Classes); err != nil {
		return nil, err
	}
	data.Count()
	data.Impute(&d.source.imputer, d.noise)
	return data, nil
}

// Sample is the last replicate drawn, as statistics see it.
func (d *Drawer) Sample() *estimator.Sample { return (*estimator.Sample)(&d.sample) }

// EachRow visits a replicate's rows in the user's units. The cell's sampler must be [Rows].
// Classes count from 1, and a gap is NaN.
func (d *Drawer) EachRow(ctx context.Context, replicate int64, visit func(class int, h, s float64)) error {
	p := &d.source.cell.Population
	unit, meanH, meanS := p.SD(0), p.HelperMean(), p.Classes[0].Mean
	d.stream.Seek(d.source.data, replicate)
	return d.rows.Each(ctx, &d.stream, func(class int, h, s float64) { visit(class+1, meanH+unit*h, meanS+unit*s) })
}
