package draw

import (
	"context"
	"math"

	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/source/population"
	"example.com/imputesim/internal/source/rng"
)

const (
	chunkRows     = 384 // Rows are drawn a chunk at a time, so memory doesn't grow with n.
	rowsEachCheck = 10 * chunkRows
)

// Rows draws every row of a dataset. It holds buffers, so each goroutine needs its own.
type Rows struct {
	population *population.Standard
	selection  *Selection
	fill       func(*rng.Stream, []float64)

	z, e, missingZ [chunkRows]float64
}

// NewRows returns a row sampler. selection is [NewSelection] of the same population.
func NewRows(p *population.Standard, selection *Selection) *Rows {
	r := &Rows{population: p, selection: selection}
	switch p.Errors {
	case population.Normal:
		r.fill = (*rng.Stream).FillNormal
	case population.T5:
		r.fill = (*rng.Stream).FillT5
	case population.Exponential:
		r.fill = (*rng.Stream).FillExponential
	case population.Uniform:
		r.fill = (*rng.Stream).FillUniform
	}
	return r
}

// Moments draws a dataset and keeps only its moments.
func (r *Rows) Moments(ctx context.Context, stream *rng.Stream, classes *[2]fit.Class) error {
	var sums [2]rowSums
	err := r.chunks(ctx, stream, func(class int, z, e, missingZ []float64) { sums[class].add(z, e, missingZ) })
	for i := range sums {
		moments := sums[i].centred()
		moments.toClass(r.population, i, &classes[i])
	}
	return err
}

// Each draws the dataset that Moments would, and visits its rows. Classes count from 0, and a gap is NaN.
func (r *Rows) Each(ctx context.Context, stream *rng.Stream, visit func(class int, h, s float64)) error {
	return r.chunks(ctx, stream, func(class int, z, e, missingZ []float64) {
		c := &r.population.Classes[class]
		for i := range z {
			visit(class, c.HelperMean+c.HelperSD*z[i], c.Mean+r.population.Slope*c.HelperSD*z[i]+c.ResidualSD*e[i])
		}
		for _, z := range missingZ {
			visit(class, c.HelperMean+c.HelperSD*z, math.NaN())
		}
	})
}

// chunks hands out the errors of the observed rows, and z of the missing rows.
func (r *Rows) chunks(ctx context.Context, stream *rng.Stream, use func(class int, z, e, missingZ []float64)) error {
	one, two := classSizes(r.population, stream)
	for class, n := range []int{one, two} {
		observedLeft := 0
		if r.selection == nil { // Rows are exchangeable, so under MCAR the gaps may as well come last.
			observedLeft = n - gapCount(r.population, class, n, stream)
		}
		for done := 0; done < n; done += chunkRows {
			if done > 0 && done%rowsEachCheck == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			size := min(chunkRows, n-done)
			if r.selection != nil {
				observed := r.selectRows(class, size, stream)
				use(class, r.z[:observed], r.e[:observed], r.missingZ[:size-observed])
				continue
			}
			observed := min(size, observedLeft)
			observedLeft -= observed
			r.fill(stream, r.z[:size])
			r.fill(stream, r.e[:observed])
			use(class, r.z[:observed], r.e[:observed], r.z[observed:size])
		}
	}
	return nil
}

// selectRows draws a chunk under MAR or MNAR, and returns how many of its rows are observed.
func (r *Rows) selectRows(class, size int, stream *rng.Stream) int {
	rule := &r.selection[class]
	r.fill(stream, r.z[:size])
	if rule.onE != 0 {
		r.fill(stream, r.e[:size])
	}
	observed := rule.split(stream, size, &r.z, &r.e, &r.missingZ)
	if rule.onE == 0 { // Only the observed rows need an e.
		r.fill(stream, r.e[:observed])
	}
	return observed
}

// rowSums are raw sums of z and e. Both have means near 0, so centring them loses few digits.
type rowSums struct{ observed, z, e, zz, ze, ee, missing, missingZ, missingZZ float64 }

func (s *rowSums) add(zs, es, missingZs []float64) {
	var sumZ, sumE, zz, ze, ee, missingZ, missingZZ float64
	es = es[:len(zs)]
	for i, z := range zs {
		e := es[i]
		sumZ, sumE, zz, ze, ee = sumZ+z, sumE+e, zz+z*z, ze+z*e, ee+e*e
	}
	for _, z := range missingZs {
		missingZ, missingZZ = missingZ+z, missingZZ+z*z
	}
	s.observed, s.missing = s.observed+float64(len(zs)), s.missing+float64(len(missingZs))
	s.z, s.e, s.zz, s.ze, s.ee = s.z+sumZ, s.e+sumE, s.zz+zz, s.ze+ze, s.ee+ee
	s.missingZ, s.missingZZ = s.missingZ+missingZ, s.missingZZ+missingZZ
}

func (s *rowSums) centred() errorMoments {
	m := errorMoments{observed: s.observed, missing: s.missing}
	if s.observed > 0 {
		m.meanZ, m.meanE = s.z/s.observed, s.e/s.observed
	}
	if s.observed > 1 {
		m.zz, m.ze, m.ee = max(s.zz-s.z*m.meanZ, 0), s.ze-s.z*m.meanE, max(s.ee-s.e*m.meanE, 0)
	}
	if s.missing > 0 {
		m.missingMeanZ = s.missingZ / s.missing
	}
	if s.missing > 1 {
		m.missingZZ = max(s.missingZZ-s.missingZ*m.missingMeanZ, 0)
	}
	return m
}
