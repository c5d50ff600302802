package claims

import (
	"cmp"
	"fmt"
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/paper/tune"
	"example.com/imputesim/internal/source/population"
)

// measurement simulates a setting. It leaves the row's setting and finding to the lab.
type measurement func(*bench) Row

func (b *bench) population() *population.Population { return &b.scenario().Cells[0].Population }

func (b *bench) level() float64 { return b.base.Levels[0] }

// bradley is the tolerance of a rate: half the width of Bradley's band.
func (b *bench) bradley() float64 {
	_, high := measure.BradleyBand(b.level())
	return high - b.level()
}

func rate(s *measure.Statistic) measure.Estimate {
	return measure.NewRate(s.Rejections[0], s.Moments.Count).Estimate
}

func exact(value float64) measure.Estimate { return measure.Estimate{Value: value} }

// quotient is a/b, with the delta method's error. It takes a and b as independent, which overstates the error
// where they share datasets.
func quotient(a, b measure.Estimate) measure.Estimate {
	value := a.Value / b.Value
	return measure.Estimate{Value: value, MCSE: math.Hypot(a.MCSE, value*b.MCSE) / math.Abs(b.Value)}
}

func varianceRatio(statistic string, claimed Region) measurement {
	return func(b *bench) Row {
		return Row{
			Subject: statistic, Measure: "variance ratio of " + statistic,
			Claimed: claimed, Observed: b.test(statistic).Moments.Ratio(),
		}
	}
}

func inflatesRate(b *bench) Row {
	return Row{
		Subject: "naive", Measure: "false-positive rate of naive",
		Claimed: above(b.level(), b.bradley()), Observed: rate(b.test("naive")),
	}
}

func shrinksVarianceOfS(b *bench) Row {
	completed := func(s *estimator.Sample, _ estimator.Rand) float64 { return s.CompletedVariance() }
	return Row{
		Subject: "variance of S", Measure: "mean variance of the completed S, over σ²",
		Claimed: tooSmall, Observed: b.spreadOf("completed variance", completed).MeanOfD(),
	}
}

func shrinksVarianceOfDifference(b *bench) Row {
	complete := 2 / float64(b.population().Classes[0].N)
	return Row{
		Subject: "var(Δ)", Measure: "var(Δ), over its value with nothing missing",
		Claimed: tooSmall, Observed: quotient(b.test("naive").Moments.Variance(), exact(complete)),
	}
}

// reducesBias measures how much nearer 1 a corrected statistic's variance ratio is than the usual one's.
// It adds the two ratios' errors, which bounds the error of their difference however they are correlated.
func reducesBias(corrected, usual string) measurement {
	return func(b *bench) Row {
		before, after := b.test(usual).Moments.Ratio(), b.test(corrected).Moments.Ratio()
		fall := math.Abs(before.Value-1) - math.Abs(after.Value-1)
		return Row{
			Subject: corrected,
			Measure: fmt.Sprintf("fall in |ρ − 1| from %s (ρ = %.2f) to %s (ρ = %.2f)",
				usual, before.Value, corrected, after.Value),
			Claimed: above(0, tolerance), Observed: measure.Estimate{Value: fall, MCSE: before.MCSE + after.MCSE},
		}
	}
}

func meanDifference(b *bench) Row {
	p, moments := b.population(), b.test("naive").Moments
	predicted := -p.Classes[0].Missing * p.Slope * p.HelperGap()
	return Row{
		Subject: "Δ", Measure: "mean of Δ",
		Claimed: around(predicted, tolerance*math.Sqrt(moments.Variance().Value)), Observed: moments.MeanOfD(),
	}
}

func (b *bench) slope() *measure.Moments {
	return b.spreadOf("slope", func(s *estimator.Sample, _ estimator.Rand) float64 {
		one, _ := s.Classes()
		return one.Slope
	})
}

func slopeMean(b *bench) Row {
	slope := b.slope()
	return Row{
		Subject: "mean of the slope", Measure: "mean of the fitted slope",
		Claimed: around(b.population().Slope, tolerance*math.Sqrt(slope.Variance().Value)), Observed: slope.MeanOfD(),
	}
}

// eq21 is the paper's variance of the fitted slope.
func eq21(p *population.Population) float64 {
	ratio := p.Classes[0].ResidualSD / p.Classes[0].HelperSD
	return ratio * ratio / (2 * p.ExpectedObserved(0))
}

func slopeVariance(b *bench) Row {
	return Row{
		Subject: "eq. 21", Measure: "eq. 21, over the variance of the fitted slope",
		Claimed: right, Observed: quotient(exact(eq21(b.population())), b.slope().Variance()),
	}
}

// interceptRule gives b from the slope and the observed means.
type interceptRule func(slope, meanS, meanH float64) float64

func noIntercept(_, _, _ float64) float64 { return 0 }

func fittedIntercept(slope, meanS, meanH float64) float64 { return meanS - slope*meanH }

// imputedVariance imputes one new row. The engine draws about class 1's means, so this moves
// the helper back to where it really is.
func (b *bench) imputedVariance(intercept interceptRule, more ...string) measure.Estimate {
	p := b.scenario(more...).Cells[0].Population
	mean, sd := p.HelperMean(), p.Classes[0].HelperSD
	imputed := func(s *estimator.Sample, rand estimator.Rand) float64 {
		one, two := s.Classes()
		share := one.Observed / (one.Observed + two.Observed)
		meanS := share*one.Mean + (1-share)*two.Mean
		meanH := mean + share*one.ObservedHelperMean + (1-share)*two.ObservedHelperMean
		helper := mean + sd*rand.NormFloat64()
		noise := math.Sqrt(s.ResidualVariance()) * rand.NormFloat64()
		return one.Slope*helper + intercept(one.Slope, meanS, meanH) + noise
	}
	return b.spreadOf(fmt.Sprint("imputed value at ", mean), imputed, more...).Variance()
}

func imputedVarianceGrows(intercept interceptRule) measurement {
	return func(b *bench) Row {
		return Row{
			Subject: "imputed value", Measure: "variance of an imputed value, over that at mu_h = 0",
			Claimed:  above(1, tolerance),
			Observed: quotient(b.imputedVariance(intercept), b.imputedVariance(intercept, "mu_h=0")),
		}
	}
}

func matchesEq22(b *bench) Row {
	p := b.population()
	mean, sd := p.HelperMean(), p.Classes[0].HelperSD
	eq22 := p.SD(0)*p.SD(0) + eq21(p)*(sd*sd+mean*mean)
	observed := b.imputedVariance(noIntercept)
	return Row{
		Subject: "eq. 22",
		Measure: fmt.Sprintf("variance of an imputed value (%.3f), over eq. 22 (%.3f)", observed.Value, eq22),
		Claimed: right, Observed: quotient(observed, exact(eq22)),
	}
}

// observedPart and imputedPart are a class's two sums of S, over n: the terms of eqs. 11 and 12.
func observedPart(c estimator.Class) float64 { return c.Observed * c.Mean / c.Size }
func imputedPart(c estimator.Class) float64  { return c.CompletedMean - observedPart(c) }

func imputedSumsCovariance(b *bench) Row {
	term := func(one, two estimator.Class) float64 { return 2 * imputedPart(one) * imputedPart(two) }
	return Row{
		Subject: "eq. 24's term", Measure: "eq. 24's covariance term, as a share of var(Δ)",
		Claimed: around(0, tolerance), Observed: b.shareOfVariance(term),
	}
}

func partsCovariance(half string, claimed Region) measurement {
	return func(b *bench) Row {
		share := b.shareOfVariance(func(one, two estimator.Class) float64 {
			return (observedPart(one) - observedPart(two)) * (imputedPart(one) - imputedPart(two))
		})
		return Row{
			Subject: half, Measure: half + ": cov(Q_o, Q_m), as a share of var(Δ)", Claimed: claimed, Observed: share,
		}
	}
}

// bestPositiveAlpha is the rate on fresh datasets at the tuned α, or at 0 if that is negative:
// the rate falls as α grows, so no positive α then does better.
func bestPositiveAlpha(b *bench) Row {
	s, tuned := b.scenario(), math.NaN()
	tuning, err := tune.Estimate(b.ctx, b.pool, s)
	b.err = cmp.Or(b.err, err)
	if err == nil {
		tuned = tuning.Rows[0].Alpha
	}
	best := 0.0
	if tuned > 0 {
		best = tuned
	}
	fresh := b.plan()
	fresh.Skip = fresh.Replicates
	return Row{
		Subject: "eq27",
		Measure: fmt.Sprintf("false-positive rate of eq27 at α = %.0f (tuned α = %.0f, N = %d)",
			best, tuned, s.Cells[0].Population.Size()),
		Claimed: around(b.level(), b.bradley()), Observed: rate(&b.score(fresh, b.Statistic("eq27", best))[0]),
	}
}

func holdsLevel(statistic string) measurement {
	return func(b *bench) Row {
		return Row{
			Subject: statistic, Measure: "false-positive rate of " + statistic + ", over the level",
			Claimed: around(1, b.bradley()/b.level()), Observed: quotient(rate(b.test(statistic)), exact(b.level())),
		}
	}
}

func losesPower(b *bench) Row {
	return Row{
		Subject: "complete_case", Measure: "power of complete_case, over that with nothing missing",
		Claimed:  tooSmall,
		Observed: quotient(rate(b.test("complete_case")), rate(b.test("complete_case", "missing=0"))),
	}
}

func regainsPower(b *bench) Row {
	return Row{
		Subject: "two_phase", Measure: "power of two_phase, over that of complete_case",
		Claimed: above(1, tolerance), Observed: quotient(rate(b.test("two_phase")), rate(b.test("complete_case"))),
	}
}
