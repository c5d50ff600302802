package draw

import (
	"context"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

const (
	// Rows are drawn a chunk at a time, so memory doesn't grow with n. A seed's numbers depend on this size.
	chunkRows     = 96 * kernel.GroupSize
	rowsEachCheck = 10 * chunkRows
)

// generator is all that differs between stream versions.
type generator interface {
	// start begins a replicate, whose draws then follow from the stream.
	start(*rng.Stream)
	// fill draws standardised errors into out[:rows]. It may overwrite what lies behind them.
	fill(out *[chunkRows]float64, rows int)
	// fillBoth is a fill of z and then of e, in one step.
	fillBoth(c *chunk, zRows, eRows int) (z, e []float64)
	// split is [chunk.split] at thresholds that it draws from the logistic law.
	split(score kernel.Score, c *chunk, size int) (observed int)
	// sum gives Σz, Σe, Σz², Σze and Σe² of some observed rows, and Σz and Σz² of some missing ones.
	sum(z, e, missingZ []float64) (sumZ, sumE, zz, ze, ee, missingSumZ, missingZZ float64)
}

func newGenerator(errors population.Errors, version int) generator {
	if version == 1 {
		return &stream1{law: stream1Laws[errors]}
	}
	return &stream2{law: stream2Laws[errors]()}
}

// chunk holds the errors of some rows.
type chunk struct {
	errors   [2 * chunkRows]float64 // z and then e, side by side so that one call can fill both.
	missingZ [chunkRows]float64
}

func (c *chunk) z() *[chunkRows]float64 { return (*[chunkRows]float64)(c.errors[:]) }

func (c *chunk) e() *[chunkRows]float64 { return (*[chunkRows]float64)(c.errors[chunkRows:]) }

// split takes a row as missing when its score exceeds its threshold. It moves the observed rows to the front
// of z and e, and the other rows' z to missingZ.
func (c *chunk) split(score kernel.Score, thresholds *[chunkRows]float64, size int) (observed int) {
	return score.Split(c.z()[:size], c.e()[:], thresholds[:], c.missingZ[:])
}

// atZero are the thresholds of a detection limit.
var atZero [chunkRows]float64

// RowSampler draws every row of a dataset.
type RowSampler struct {
	source        *Source
	population    *population.Population
	data, spares  generator // The second is nil without spare helpers.
	bend          bend
	fixed         bool // The counts are the same in every replicate.
	fixedObserved [2]int
	plain         *plainRows // A quicker way to the same moments, or nil.

	// The spare helpers and the order of held rows have streams of their own, so neither changes H, S or the gaps.
	spareKey, orderKey  rng.Key
	stream, spareStream rng.Stream

	chunk    *chunk               // Allocated apart, which aligns it for the kernel.
	buffers  [][chunkRows]float64 // Behind the columns. Nil until first needed.
	columns  [][]float64          // A chunk's helpers, and last its S.
	sums     [2]fit.Raw           // Of the errors, whose means are near 0.
	wide     fit.Wide
	order    []int32           // Of held rows.
	shuffled []float64         // A held column is put in order here, and the two then change places.
	listed   estimator.Dataset // Holds the rows for Each.
}

// Rows returns a row sampler for a stream version.
func (s *Source) Rows(version int) *RowSampler {
	p := s.population
	r := &RowSampler{
		source: s, population: p, data: newGenerator(p.Errors, version), bend: newBend(p), fixed: p.HasFixedCounts(),
		spareKey: s.Key("spare helpers"), orderKey: s.Key("order"),
		chunk: new(chunk), columns: make([][]float64, p.Helpers()+1),
	}
	for class, c := range p.Classes {
		r.fixedObserved[class] = c.N - population.Gaps(c.Missing, c.N)
	}
	if p.SpareHelpers > 0 {
		r.spares = newGenerator(p.Errors, version)
	}
	r.plain = newPlainRows(r)
	return r
}

// chunks hands out the errors of the observed rows, and z of the missing rows. Class 1's chunks come first.
func (r *RowSampler) chunks(ctx context.Context, replicate int64, use func(class int, z, e, missingZ []float64)) error {
	r.stream.Seek(r.source.data, replicate)
	r.data.start(&r.stream)
	if r.spares != nil {
		r.spareStream.Seek(r.spareKey, replicate)
		r.spares.start(&r.spareStream)
	}
	scores := r.source.scores
	c := r.chunk
	one, two := classSizes(r.population, &r.stream)
	for class, n := range [2]int{one, two} {
		observedLeft := r.fixedObserved[class] // Rows are exchangeable, so under MCAR the gaps may as well come last.
		if !r.fixed && scores == nil {
			observedLeft = n - gapCount(r.population, class, n, &r.stream)
		}
		for done := 0; done < n; done += chunkRows {
			if done > 0 && done%rowsEachCheck == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			size := min(chunkRows, n-done)
			if scores != nil {
				observed := r.selectRows(scores[class], size)
				use(class, c.z()[:observed], c.e()[:observed], c.missingZ[:size-observed])
				continue
			}
			observed := min(size, observedLeft)
			observedLeft -= observed
			z, e := r.data.fillBoth(c, size, observed)
			r.bend.apply(z[:observed], e)
			use(class, z[:observed], e, z[observed:])
		}
	}
	return nil
}

// fillResiduals draws e for the chunk's first rows.
func (r *RowSampler) fillResiduals(rows int) {
	r.data.fill(r.chunk.e(), rows)
	r.bend.apply(r.chunk.z()[:rows], r.chunk.e()[:rows])
}

// selectRows draws a chunk whose values decide its gaps, and returns how many of its rows are observed.
func (r *RowSampler) selectRows(score kernel.Score, size int) (observed int) {
	r.data.fill(r.chunk.z(), size)
	if score.OnE != 0 {
		r.fillResiduals(size)
	}
	if r.population.Mechanism == population.DetectionLimit {
		observed = r.chunk.split(score, &atZero, size)
	} else {
		observed = r.data.split(score, r.chunk, size)
	}
	if score.OnE == 0 { // Only the observed rows need an e.
		r.fillResiduals(observed)
	}
	return observed
}
