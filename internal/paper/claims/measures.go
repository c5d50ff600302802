package claims

import (
	"cmp"
	"fmt"
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/paper/tune"
	"example.com/imputesim/internal/source/population"
)

// tolerance is 5%: of a ratio, of var(Δ) for a covariance, and of the SD for a bias.
const tolerance = 0.05

// measurement simulates a setting. It leaves the row's setting and finding to the lab.
type measurement func(*bench) Row

func (b *bench) population() *population.Population { return &b.scenario().Cells[0].Population }

func (b *bench) level() float64 { return b.base.Levels[0] }

// bradley is the tolerance of a rate.
func (b *bench) bradley() float64 {
	_, high := measure.BradleyBand(b.level())
	return high - b.level()
}

func rate(s *measure.Statistic) measure.Estimate {
	return measure.NewRate(s.Rejections[0], s.Moments.Count).Estimate
}

func exact(value float64) measure.Estimate { return measure.Estimate{Value: value} }

// quotient takes its terms as independent, which overstates the error where they share datasets.
func quotient(a, b measure.Estimate) measure.Estimate {
	value := a.Value / b.Value
	return measure.Estimate{Value: value, MCSE: math.Hypot(a.MCSE, value*b.MCSE) / math.Abs(b.Value)}
}

func varianceRatio(statistic string, claimed Region) measurement {
	return func(b *bench) Row {
		return Row{Subject: statistic, Measure: "variance ratio of " + statistic, Claimed: claimed, Observed: b.test(statistic).Moments.Ratio()}
	}
}

func inflatesRate(b *bench) Row {
	return Row{Subject: "naive", Measure: "false-positive rate of naive", Claimed: above(b.level(), b.bradley()), Observed: rate(b.test("naive"))}
}

func shrinksVarianceOfS(b *bench) Row {
	moments := b.probe("completed variance", func(s *estimator.Sample, _ estimator.Rand) (float64, float64) { return s.CompletedVariance(), 0 })
	return Row{Subject: "variance of S", Measure: "mean variance of the completed S, over σ²", Claimed: tooSmall, Observed: moments.MeanOfD()}
}

func shrinksVarianceOfDifference(b *bench) Row {
	complete := 2 / float64(b.population().Classes[0].N)
	return Row{
		Subject: "var(Δ)", Measure: "var(Δ), over its value with nothing missing",
		Claimed: tooSmall, Observed: quotient(b.test("naive").Moments.Variance(), exact(complete)),
	}
}

// reducesBias adds the two errors, which bounds the error of their difference however they are correlated.
func reducesBias(corrected, usual string) measurement {
	return func(b *bench) Row {
		before, after := b.test(usual).Moments.Ratio(), b.test(corrected).Moments.Ratio()
		return Row{
			Subject: corrected, Claimed: above(0, tolerance),
			Measure:  fmt.Sprintf("fall in |ρ − 1| from %s (ρ = %.2f) to %s (ρ = %.2f)", usual, before.Value, corrected, after.Value),
			Observed: measure.Estimate{Value: math.Abs(before.Value-1) - math.Abs(after.Value-1), MCSE: before.MCSE + after.MCSE},
		}
	}
}

func meanDifference(b *bench) Row {
	p, moments := b.population(), b.test("naive").Moments
	predicted := -p.Classes[0].Missing * p.Slope * p.HelperGap()
	return Row{Subject: "Δ", Measure: "mean of Δ", Claimed: around(predicted, tolerance*math.Sqrt(moments.Variance().Value)), Observed: moments.MeanOfD()}
}

func (b *bench) slope() *measure.Moments {
	return b.probe("slope", func(s *estimator.Sample, _ estimator.Rand) (float64, float64) {
		one, _ := s.Classes()
		return one.Slope, 0
	})
}

func slopeMean(b *bench) Row {
	moments := b.slope()
	claimed := around(b.population().Slope, tolerance*math.Sqrt(moments.Variance().Value))
	return Row{Subject: "mean of the slope", Measure: "mean of the fitted slope", Claimed: claimed, Observed: moments.MeanOfD()}
}

func slopeVariance(b *bench) Row {
	p := b.population()
	ratio := p.Classes[0].ResidualSD / p.Classes[0].HelperSD
	eq21 := ratio * ratio / (2 * p.ExpectedObserved(0))
	return Row{
		Subject: "eq. 21", Measure: "eq. 21, over the variance of the fitted slope",
		Claimed: right, Observed: quotient(exact(eq21), b.slope().Variance()),
	}
}

// imputedVariance imputes one new row. The engine draws about class 1's means, so this moves
// the helper back to where it really is, and fits the slope and the intercept there.
func (b *bench) imputedVariance(more ...string) measure.Estimate {
	cell := b.scenario(more...).Cells[0]
	mean, sd := cell.Population.HelperMean(), cell.Population.Classes[0].HelperSD
	return b.probe(fmt.Sprint("imputed value at ", mean), func(s *estimator.Sample, rand estimator.Rand) (float64, float64) {
		one, two := s.Classes()
		share := one.Observed / (one.Observed + two.Observed)
		meanS := share*one.Mean + (1-share)*two.Mean
		meanH := mean + share*one.ObservedHelperMean + (1-share)*two.ObservedHelperMean
		slope := one.Slope
		intercept := meanS - slope*meanH
		return slope*(mean+sd*rand.NormFloat64()) + intercept + math.Sqrt(s.ResidualVariance())*rand.NormFloat64(), 0
	}, more...).Variance()
}

func imputedVarianceGrows(b *bench) Row {
	return Row{
		Subject: "imputed value", Measure: "variance of an imputed value, over that at mu_h = 0",
		Claimed: above(1, tolerance), Observed: quotient(b.imputedVariance(), b.imputedVariance("mu_h=0")),
	}
}

// shareOfVariance tallies a product of terms against Δ. Under H0 with no shift each term has mean 0,
// so the ratio is their covariance over var(Δ).
func (b *bench) shareOfVariance(product func(one, two estimator.Class) float64) measure.Estimate {
	return b.probe("covariance", func(s *estimator.Sample, _ estimator.Rand) (float64, float64) {
		return s.Difference(), product(s.Classes())
	}).Ratio()
}

// observedPart and imputedPart are a class's two sums of S, over n: the terms of eqs. 11 and 12.
func observedPart(c estimator.Class) float64 { return c.Observed * c.Mean / c.Size }
func imputedPart(c estimator.Class) float64  { return c.CompletedMean - observedPart(c) }

func imputedSumsCovariance(b *bench) Row {
	share := b.shareOfVariance(func(one, two estimator.Class) float64 { return 2 * imputedPart(one) * imputedPart(two) })
	return Row{Subject: "eq. 24's term", Measure: "eq. 24's covariance term, as a share of var(Δ)", Claimed: around(0, tolerance), Observed: share}
}

func partsCovariance(half string, claimed Region) measurement {
	return func(b *bench) Row {
		share := b.shareOfVariance(func(one, two estimator.Class) float64 {
			return (observedPart(one) - observedPart(two)) * (imputedPart(one) - imputedPart(two))
		})
		return Row{Subject: half, Measure: half + ": cov(Q_o, Q_m), as a share of var(Δ)", Claimed: claimed, Observed: share}
	}
}

// bestPositiveAlpha is the rate on fresh datasets at the tuned α, or at 0 if that is negative:
// the rate falls as α grows, so no positive α then does better.
func bestPositiveAlpha(b *bench) Row {
	s, tuned := b.scenario(), math.NaN()
	tuning, err := tune.Run(b.ctx, b.pool, s)
	if b.err = cmp.Or(b.err, err); err == nil {
		tuned = tuning.Rows[0].Alpha
	}
	best := 0.0
	if tuned > 0 {
		best = tuned
	}
	job := b.job(b.Statistic(method.Eq27, best))
	job.Skip = job.Replicates
	return Row{
		Subject: method.Eq27, Claimed: around(b.level(), b.bradley()), Observed: rate(b.run(job)),
		Measure: fmt.Sprintf("false-positive rate of eq27 at α = %.0f (tuned α = %.0f, N = %d)", best, tuned, s.Cells[0].Population.Size()),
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
		Claimed: tooSmall, Observed: quotient(rate(b.test("complete_case")), rate(b.test("complete_case", "missing=0"))),
	}
}

func regainsPower(b *bench) Row {
	return Row{
		Subject: "two_phase", Measure: "power of two_phase, over that of complete_case",
		Claimed: above(1, tolerance), Observed: quotient(rate(b.test("two_phase")), rate(b.test("complete_case"))),
	}
}
