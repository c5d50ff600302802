package estimator

import (
	"math"

	"example.com/imputesim/internal/numeric/fit"
)

// Eq17 adds the imputed rows' residual variance to the naive estimate: V = k·[s²_all + f_m·s²_ε].
// It is [Eq27] with α = 0.
func Eq17() Statistic { return Statistic{Name: "eq17", Test: eq17} }

// eq17 is a function of its own, since the registry knows a statistic by its code.
func eq17(s *Sample, _ Rand) Result { return eq27(0).test(s, nil) }

// Eq26 estimates α from the helper's class means:
//
//	V = k·[s²_obs + f_m·(1 + α̂/n_o)·s²_ε],  α̂ = 1 + Σ_T (H̄_T − H̄_obs)²/(2·s²_obs)
//
// α̂ divides a square of H by a variance of S, so it changes with the unit of H. It reads the first helper alone.
func Eq26() Statistic {
	return Statistic{Name: "eq26", Test: eq26}
}

func eq26(s *Sample, _ Rand) Result {
	d := &s.data
	one, two := &d.Classes[0], &d.Classes[1]
	shift1, _ := one.Helper()
	shift2, _ := two.Helper()
	gap := (one.MeanH - two.MeanH) / d.Observed
	offset1, offset2 := shift1+two.Observed*gap, shift2-one.Observed*gap
	alpha := 1 + (offset1*offset1+offset2*offset2)/(2*d.ObservedVariance)
	return s.completedTest(d.ObservedVariance + s.fitPenalty(alpha))
}

// Eq27 is the paper's final statistic: V = k·[s²_all + f_m·(1 + α/n_o)·s²_ε].
//
// No constant α calibrates it. An imputer that sees the class needs α near N, and a blind one needs
// α near −n_o, which is no correction at all. Where the imputed values carry noise, s²_ε counts twice.
func Eq27(alpha float64) Statistic {
	return Statistic{Name: "eq27", Test: eq27(alpha).test}
}

// eq27 is the statistic with a given α.
type eq27 float64

func (alpha eq27) test(s *Sample, _ Rand) Result {
	return s.completedTest(s.CompletedVariance() + s.fitPenalty(float64(alpha)))
}

// Eq27Auto is [Eq27] with each dataset's [Sample.AutoAlpha].
func Eq27Auto() Statistic {
	return Statistic{Name: "eq27", Test: eq27Auto}
}

func eq27Auto(s *Sample, _ Rand) Result { return eq27(s.AutoAlpha()).test(s, nil) }

// AutoAlpha is the α at which eq. 27 estimates the true variance of Δ. It follows from the sample's counts
// and its imputer, and assumes one helper, a linear imputer, equal variances, MCAR and no helper shift.
// In equal classes it is about N, or −n_o if the imputer is blind to the class. It is 0 with nothing
// missing. It is NaN where a slope is fitted on too few rows to have a variance, and after a [Method] with Fit,
// whose error the formula can't know.
func (s *Sample) AutoAlpha() float64 {
	d := &s.data
	if d.Foreign && d.Observed < d.Size {
		return math.NaN()
	}
	one, two := &d.Classes[0], &d.Classes[1]
	observed, missing := [2]float64{one.Observed, two.Observed}, [2]float64{one.Missing, two.Missing}
	return fit.AutoAlpha(d.Method, d.Noise, observed, missing)
}

func (s *Sample) fitPenalty(alpha float64) float64 {
	d := &s.data
	return d.MissingFraction * (1 + alpha/d.Observed) * d.ResidualVariance
}
