package estimator

import (
	"math"

	"example.com/imputesim/internal/numeric/fit"
)

// Rubin is proper multiple imputation from S ~ class + H. Each of the M imputations draws the residual
// variance, the slopes and each class's height from their posterior, and then the noise. The M naive
// results are pooled by Rubin's rules (1987), with Barnard and Rubin's df (1999):
//
//	V = Ū + (1 + 1/M)·B    λ = (1 + 1/M)·B/V    1/df = λ²/(M−1) + (v+3)/[(1−λ)·v·(v+1)],  v = N − 2
//
// It ignores the Sample's own imputation, and is undefined without a Rand or with M under 2.
func Rubin(imputations int) Statistic {
	return Statistic{Name: "rubin", Test: rubin(imputations).test}
}

// rubin is the statistic with a given M. Unlike a closure, its method has one code address, which the registry knows.
type rubin int

func (imputations rubin) test(s *Sample, rand Rand) Result {
	d := &s.data
	enoughRows := fit.ClassTerm.Defined(d.Classes[0].Observed, d.Classes[1].Observed, d.Helpers())
	switch {
	case !enoughRows || imputations < 2 || rand == nil:
		return Result{}
	case d.Wide != nil:
		return imputations.withAllHelpers(d, rand)
	}
	one, two := &d.Classes[0], &d.Classes[1]
	helperSquares := one.HH + two.HH
	slope, rss, ok := fit.Regress(one.SS+two.SS, one.SH+two.SH, helperSquares)
	if !ok {
		return Result{}
	}
	perSlope := 1 / math.Sqrt(helperSquares)
	pool := newRubinPool(d)
	for range imputations {
		sd := math.Sqrt(rss / rand.ChiSquared(int(d.Observed)-3))
		pool.impute(one, two, slope+sd*perSlope*rand.NormFloat64(), sd, rand)
	}
	return pool.result(d)
}

func (imputations rubin) withAllHelpers(d *fit.Data, rand Rand) Result {
	solver := fit.NewSolver(d.Helpers())
	defer solver.Release()
	solver.Add(&d.Wide.Observed[0])
	solver.Add(&d.Wide.Observed[1])
	if !solver.Solve() {
		return Result{}
	}
	pool := newRubinPool(d)
	for range imputations {
		sd := math.Sqrt(solver.RSS / rand.ChiSquared(int(d.Observed)-d.Helpers()-2))
		slopes := solver.DrawSlopes(sd, rand)
		one, two := d.Wide.Along(0, slopes), d.Wide.Along(1, slopes)
		pool.impute(&one, &two, 1, sd, rand)
	}
	return pool.result(d)
}

// rubinPool gathers the naive results of several imputations.
type rubinPool struct {
	perHeight1, perHeight2 float64 // The SE of each class's height, for a residual SD of 1.

	count float64
	// Differences are summed about the first, so that B loses no digits.
	first, sum, sumOfSquares float64
	within                   float64 // The completed classes' sums of squares.
}

func newRubinPool(d *fit.Data) rubinPool {
	return rubinPool{perHeight1: 1 / math.Sqrt(d.Classes[0].Observed), perHeight2: 1 / math.Sqrt(d.Classes[1].Observed)}
}

// impute adds an imputation from a drawn slope and residual SD. It draws the heights and the noise.
func (p *rubinPool) impute(one, two *fit.Class, slope, sd float64, rand Rand) {
	line1 := fit.Line{Slope: slope, Height: one.MeanS + sd*p.perHeight1*rand.NormFloat64()}
	line2 := fit.Line{Slope: slope, Height: two.MeanS + sd*p.perHeight2*rand.NormFloat64()}
	mean1, squares1 := one.Complete(one.Impute(line1, sd, rand))
	mean2, squares2 := two.Complete(two.Impute(line2, sd, rand))
	p.add(mean1-mean2, squares1+squares2)
}

func (p *rubinPool) add(difference, squares float64) {
	if p.count == 0 {
		p.first = difference
	}
	offset := difference - p.first
	p.count++
	p.sum += offset
	p.sumOfSquares += offset * offset
	p.within += squares
}

func (p *rubinPool) result(d *fit.Data) Result {
	m, v := p.count, d.Size-2
	between := (1 + 1/m) * (p.sumOfSquares - p.sum*p.sum/m) / (m - 1)
	variance := d.Scale*p.within/(m*v) + between
	lambda := between / variance
	return Result{
		Difference: p.first + p.sum/m,
		Variance:   variance,
		DF:         1 / (lambda*lambda/(m-1) + (v+3)/((1-lambda)*v*(v+1))),
	}
}
