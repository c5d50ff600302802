package audit

import (
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/screen/scan"
)

// probe is one shuffled copy of a feature, and the test of it once completed.
type probe struct {
	round  int
	source *scan.Column
	// effect is the difference of the class means, in SDs. It and p are NaN where there is no test.
	effect, p float64
}

// test applies the ordinary t-test, with a pooled variance, to the completed values.
// The effect's SD is that of the rows that were sent with a value, since imputing shrinks it and may change its unit.
func (p *probe) test(sent, values []float64, classOf []uint8) {
	largest := math.SmallestNonzeroFloat64
	for _, x := range values {
		largest = max(largest, math.Abs(x))
	}
	var sample fit.Sealed
	var observed fit.Class
	d := sample.Data()
	for row, x := range values {
		d.Classes[classOf[row]].Add(0, x/largest)
		if !math.IsNaN(sent[row]) {
			observed.Add(0, x/largest)
		}
	}
	d.Count()
	p.effect, p.p = math.NaN(), math.NaN()
	if math.Sqrt(d.ObservedVariance) > scan.Rounding {
		result := estimator.CompleteCase().Test((*estimator.Sample)(&sample), nil)
		p.effect, p.p = result.Difference/math.Sqrt(observed.SS/(observed.Observed-1)), result.P()
	}
}

func (p *probe) defined() bool { return !math.IsNaN(p.p) }
