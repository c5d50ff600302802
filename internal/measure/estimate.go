package measure

import "math"

// Z95 is the normal quantile of a 95% interval.
const Z95 = 1.959963984540054

// DecisiveZ is how many standard errors make a finding: chance gives that about once in 150,000.
const DecisiveZ = 4.5

// Estimate is a value with its Monte Carlo standard error. Both are NaN where there is no value.
type Estimate struct{ Value, MCSE float64 }

// NoEstimate stands where there is no value.
func NoEstimate() Estimate { return Estimate{math.NaN(), math.NaN()} }

// Interval spans z standard errors on each side.
func (e Estimate) Interval(z float64) (low, high float64) {
	return e.Value - z*e.MCSE, e.Value + z*e.MCSE
}

// Variance is the sample variance of D. It is nearly a mean of (D − D̄)², so its error is sd((D − D̄)²)/√R,
// which holds for any law of D.
func (m *Moments) Variance() Estimate {
	n := float64(m.Count)
	return m.mean(m.D2/(n-1), m.D4-m.D2*m.D2/n)
}

// MeanOfD is the mean of D.
func (m *Moments) MeanOfD() Estimate { return m.mean(m.MeanD, m.D2) }

// mean gives the mean of R values its error, sd/√R. squares is their centred sum of squares.
func (m *Moments) mean(value, squares float64) Estimate {
	if m.Count < 2 {
		return NoEstimate()
	}
	n := float64(m.Count)
	return Estimate{value, math.Sqrt(max(squares, 0) / ((n - 1) * n))}
}

// Ratio is ρ = mean(V)/var(D). Its error is sd(V − ρ·(D − D̄)²)/(var(D)·√R), by the delta method.
func (m *Moments) Ratio() Estimate {
	variance := m.Variance().Value
	if !(variance > 0) {
		return NoEstimate()
	}
	ratio := m.MeanV / variance
	squares := m.V2 - 2*ratio*m.VD2 + ratio*ratio*(m.D4-m.D2*m.D2/float64(m.Count))
	return Estimate{ratio, m.mean(0, squares).MCSE / variance}
}

// Rate is an estimate with its 95% interval.
type Rate struct {
	Estimate
	Low, High float64
}

// NewRate is the proportion p of events in n trials, with the interval of Wilson (1927). With k = z²/n it is
//
//	(p + k/2 ± √(k·(p·(1 − p) + k/4))) / (1 + k)
//
// Unlike p ± z·MCSE, it keeps its coverage where events are few, and is not empty where there are none.
func NewRate(events, trials int64) Rate {
	if trials == 0 {
		return Rate{NoEstimate(), math.NaN(), math.NaN()}
	}
	n := float64(trials)
	p, pull := float64(events)/n, Z95*Z95/n
	centre, half := (p+pull/2)/(1+pull), math.Sqrt(pull*(p*(1-p)+pull/4))/(1+pull)
	rate := Rate{Estimate{p, math.Sqrt(p * (1 - p) / n)}, centre - half, centre + half}
	if events == 0 { // The formula gives these ends only up to rounding.
		rate.Low = 0
	}
	if events == trials {
		rate.High = 1
	}
	return rate
}

// CompareRates is a z for the first proportion less the second: the signed root of the deviance 2·Σ O·ln(O/E) of
// their 2 × 2 table, with each count O moved half an event towards its expected E (Yates's correction).
// That stays close to Fisher's exact test even with very few events, where the usual z raises false alarms.
func CompareRates(events1, trials1, events2, trials2 int64) float64 {
	n1, n2, events := float64(trials1), float64(trials2), float64(events1+events2)
	pooled := events / (n1 + n2)
	excess := float64(events1) - pooled*n1
	if !(math.Abs(excess) > 0.5) {
		return 0
	}
	excess -= math.Copysign(0.5, excess)
	term := func(expected, excess float64) float64 { return (expected + excess) * math.Log1p(excess/expected) }
	deviance := term(pooled*n1, excess) + term((1-pooled)*n1, -excess) +
		term(pooled*n2, -excess) + term((1-pooled)*n2, excess)
	return math.Copysign(math.Sqrt(max(2*deviance, 0)), excess)
}
