package sim

import (
	"fmt"

	"example.com/imputesim/internal/measure"
)

// Measures is how a statistic performed over its defined replicates. A measure with no value is NaN.
// In a scenario of tables, Rejection is that of the null features, and [Row.Measure] gives "fdr" and "sensitivity".
type Measures struct {
	Statistic             string
	Level                 float64
	Replicates, Undefined int64 // Replicates includes the undefined.

	Rejection                   Estimate
	RejectionLow, RejectionHigh float64 // The 95% Wilson interval.

	VarianceRatio Estimate // mean(Variance)/var(Difference). Under 1, the variance is underestimated.
	// RatioUnreliable says that a slope may be fitted on so few rows that the ratio's mean or SE is infinite.
	// A statistic of your own is taken to fit a slope in each class.
	RatioUnreliable bool

	Bias              Estimate // The mean Difference, less the true one.
	EmpiricalVariance float64  // Of Difference.
	Verdict           Verdict
}

func newMeasures(statistic string, level float64, set *measure.Set, m measure.Measures) Measures {
	rate := set.Named("rejection_rate")
	low, high := m.Interval(rate)
	return Measures{
		Statistic: statistic, Level: level, Replicates: m.Replicates, Undefined: m.Undefined,
		Rejection: Estimate(m.Of(rate)), RejectionLow: low, RejectionHigh: high,
		VarianceRatio: Estimate(m.Of(measure.VarianceRatio)), Bias: Estimate(m.Of(measure.Bias)),
		EmpiricalVariance: m.EmpiricalVariance, Verdict: Verdict(m.Verdict),
	}
}

// Estimate is a value with its Monte Carlo standard error.
type Estimate struct{ Value, MCSE float64 }

// Verdict says how the rejection rate's interval stands to Bradley's band, 0.9 to 1.1 times the level.
// For tables it is about the false discovery rate, which is [Controlled], [Liberal] or [Inconclusive].
type Verdict string

// The verdicts.
const (
	Calibrated   Verdict = "calibrated"   // Inside the band.
	Liberal      Verdict = "liberal"      // Wholly above it.
	Conservative Verdict = "conservative" // Wholly below it.
	Inconclusive Verdict = "inconclusive" // Across an edge, or under 10 rejections are expected.
	Undefined    Verdict = "undefined"    // Under 2 replicates are defined.
	Power        Verdict = "power"        // The class means differ.
	Controlled   Verdict = "controlled"   // A false discovery rate that is wholly under the band's top.
)

func (m Measures) String() string {
	return fmt.Sprintf("%s is %s: rate %.3g (%.3g to %.3g) at level %v, variance ratio %.2f",
		m.Statistic, m.Verdict, m.Rejection.Value, m.RejectionLow, m.RejectionHigh, m.Level, m.VarianceRatio.Value)
}

// CheckCalibrated is the assertion for a test. It returns an error unless the verdict is
// [Calibrated], or for tables [Controlled], and at most 1% of the replicates are undefined.
func (m Measures) CheckCalibrated() error { return m.check(m) }

// check is CheckCalibrated, with an error that starts with a description of the measures.
func (m Measures) check(described fmt.Stringer) error {
	if m.Verdict != Calibrated && m.Verdict != Controlled || m.Undefined*100 > m.Replicates {
		return fmt.Errorf("%v, with %d of %d replicates undefined", described, m.Undefined, m.Replicates)
	}
	return nil
}
