package draw

import (
	"context"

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

// Streams are one replicate's random numbers, by purpose.
type Streams struct {
	Data  rng.Stream // For H, S and the gaps.
	Spare rng.Stream // For the spare helpers. It is read only if there are any.
	Order rng.Stream // For the order of the rows. It is read only if they are held.
}

// generator is all that differs between stream versions.
type generator interface {
	// start begins a replicate, whose draws then follow from the stream.
	start(*rng.Stream)
	// fill draws so many standardised errors. It may overwrite what lies behind them.
	fill(out *[chunkRows]float64, rows int)
	// fillBoth is a fill of z and then of e, in one step.
	fillBoth(c *chunk, zRows, eRows int) (z, e []float64)
	// split is [chunk.split] at thresholds that it draws from the logistic law.
	split(score kernel.Score, c *chunk, size int) (observed int)
	// sum adds some observed and some missing rows to the sums.
	sum(sums *rowSums, z, e, missingZ []float64)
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

// Rows draws every row of a dataset. It holds buffers, so each goroutine needs its own.
type Rows struct {
	population    *population.Standard
	selection     *Selection
	data, spares  generator // The second is nil without spare helpers.
	laws          [2]classLaw
	bend          bend
	fixed         bool // The counts are the same in every replicate.
	fixedObserved [2]int

	chunk   *chunk // Allocated apart, which aligns it for the kernel.
	sums    [2]rowSums
	buffers [][chunkRows]float64 // Behind the columns. Nil until first needed.
	columns [][]float64          // A chunk's helpers, and last its S.
	wide    fit.Wide
}

// NewRows returns a row sampler for a stream version. selection is [NewSelection] of the same population.
func NewRows(p *population.Standard, selection *Selection, version int) *Rows {
	r := &Rows{population: p, selection: selection, laws: classLaws(p), bend: newBend(p), chunk: new(chunk)}
	r.fixed = hasFixedCounts(p)
	for class, c := range p.Classes {
		r.fixedObserved[class] = c.N - population.Gaps(c.Missing, c.N)
	}
	r.data = newGenerator(p.Errors, version)
	if p.SpareHelpers > 0 {
		r.spares = newGenerator(p.Errors, version)
	}
	r.columns = make([][]float64, p.SpareHelpers+2)
	return r
}

// chunks hands out the errors of the observed rows, and z of the missing rows. Class 1's chunks come first.
func (r *Rows) chunks(ctx context.Context, streams *Streams, use func(class int, z, e, missingZ []float64)) error {
	r.data.start(&streams.Data)
	if r.spares != nil {
		r.spares.start(&streams.Spare)
	}
	c := r.chunk
	one, two := classSizes(r.population, &streams.Data)
	for class, n := range [2]int{one, two} {
		observedLeft := r.fixedObserved[class] // Rows are exchangeable, so under MCAR the gaps may as well come last.
		if !r.fixed && r.selection == nil {
			observedLeft = n - gapCount(r.population, class, n, &streams.Data)
		}
		for done := 0; done < n; done += chunkRows {
			if done > 0 && done%rowsEachCheck == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			size := min(chunkRows, n-done)
			if r.selection != nil {
				observed := r.selectRows(r.selection[class], size)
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
func (r *Rows) fillResiduals(rows int) {
	r.data.fill(r.chunk.e(), rows)
	r.bend.apply(r.chunk.z()[:rows], r.chunk.e()[:rows])
}

// selectRows draws a chunk whose values decide its gaps, and returns how many of its rows are observed.
func (r *Rows) selectRows(score kernel.Score, size int) (observed int) {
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
