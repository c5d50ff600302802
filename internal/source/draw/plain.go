package draw

import (
	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/rng"
)

// plainRows draws the moments of the commonest dataset: one that is small, with fixed counts, one helper and no bend.
// There the calls around each chunk cost a fifth as much as the draws. So it takes the same draws in a single fill,
// and each later step goes through the whole batch, which lets the processor overlap replicates.
type plainRows struct {
	*stream2
	source     *Source
	size, seen [2]int    // Each class's rows, and its observed rows.
	errors     []float64 // Class 1's z and e, and then class 2's, each in whole groups.
	seeds      [][2]uint64
	sums       [][2]fit.Raw
}

// newPlainRows is nil where a row sampler's datasets are not plain.
func newPlainRows(r *RowSampler) *plainRows {
	generator, inKernel := r.data.(*stream2)
	one, two := r.population.Classes[0].N, r.population.Classes[1].N
	if !inKernel || !r.fixed || r.spares != nil || r.population.Curvature != 0 || max(one, two) > chunkRows {
		return nil
	}
	p, draws := &plainRows{stream2: generator, source: r.source, size: [2]int{one, two}, seen: r.fixedObserved}, 0
	for class := range 2 {
		draws += kernel.RoundUp(p.size[class]) + kernel.RoundUp(p.seen[class])
	}
	p.errors = make([]float64, 4*chunkRows)[:draws] // That size is aligned for the kernel.
	return p
}

func (p *plainRows) draw(first int64, batch []estimator.Sample) {
	p.seeds, p.sums = p.seeds[:0], column.Resize(p.sums, len(batch))
	for i := range batch {
		var stream rng.Stream
		stream.Seek(p.source.data, first+int64(i))
		p.seeds = append(p.seeds, [2]uint64{stream.Uint64(), stream.Uint64()})
	}
	for i, seed := range p.seeds {
		p.lanes.Seed(seed[0], seed[1])
		p.lanes.Fill(p.law, p.errors)
		z := p.errors
		for class, n := range p.size {
			s, seen, e := &p.sums[i][class], p.seen[class], z[kernel.RoundUp(n):]
			s.Observed, s.Missing = float64(seen), float64(n-seen)
			s.H, s.S, s.HH, s.SH, s.SS = kernel.SumPairs(z[:seen], e)
			s.MissingH, s.MissingHH = kernel.Sum(z[seen:n])
			z = e[kernel.RoundUp(seen):]
		}
	}
	for i := range batch {
		p.source.setClasses(&p.sums[i], batch[i].Internal())
	}
}
