package pipeline

import (
	"math"

	"example.com/imputesim/estimator"
)

// pOf is [estimator.Outcome.P] to 11 digits. It is several times as fast for the t of a null feature in all but small
// tables, whose p-values would otherwise be most of the work of a t-test.
//
// With ν df, T = ν/2 − 1/4 and w = ln(1 + t²/ν), the p-value is in proportion to the integral from w on of
// e^(−T·x)/√(2·sinh(x/2)). Expand √((x/2)/sinh(x/2)) as Σ c_n·x^(2n), and each term is an incomplete gamma function
// (DiDonato and Morris, 1992):
//
//	p = Σ c_n·Γ(2n + ½, T·w)/T^(2n) / Σ c_n·Γ(2n + ½)/T^(2n)
func pOf(outcome estimator.Outcome) float64 {
	const leastDF, mostDF = 20, 1e9
	r := outcome.Result()
	ratio := r.Difference * r.Difference / r.Variance / r.DF // t²/ν. The series is slow past 1.
	if outcome.HasOwnP() || !r.Defined() || r.DF < leastDF || r.DF > mostDF || !(ratio < 1) {
		return outcome.P()
	}
	w, perT := math.Log1p(ratio), 1/(r.DF/2-0.25)
	u := w / perT
	root := math.Sqrt(u)
	// Γ(s + 1, u) = s·Γ(s, u) + u^s·e^(−u). Here each is over √π·T^(s − ½).
	upper, whole, edge, s := math.Erfc(root), 1.0, root*math.Exp(-u)/math.SqrtPi*perT, 0.5
	tail, total := upper, whole
	for _, c := range sinhSeries {
		for range 2 {
			upper, whole, edge, s = s*perT*upper+edge, s*perT*whole, edge*w, s+1
		}
		tail, total = tail+c*upper, total+c*whole
	}
	return tail / total
}

// sinhSeries holds c_1, c_2 and so on. c_0 is 1.
var sinhSeries = [...]float64{
	-1.0 / 48,
	1.0 / 2560,
	-61.0 / 7741440,
	1261.0 / 7431782400,
	-79.0 / 20761804800,
	66643.0 / 761775532277760,
}
