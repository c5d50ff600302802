package audit

import (
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/screen/scan"
)

// probe is one shuffled copy of a feature, and the test of it once completed.
type probe struct {
	round         int
	source        *scan.Column
	difference, p float64 // Of the completed values. They are NaN where there is no test.
}

// test applies the ordinary t-test, with a pooled variance.
func (p *probe) test(values []float64, classOf []uint8) {
	largest := math.SmallestNonzeroFloat64
	for _, x := range values {
		largest = max(largest, math.Abs(x))
	}
	var sample fit.Sealed
	d := sample.Data()
	for row, x := range values {
		d.Classes[classOf[row]].Add(0, x/largest)
	}
	d.Count()
	p.difference, p.p = math.NaN(), math.NaN()
	if math.Sqrt(d.ObservedVariance) > scan.Rounding {
		result := estimator.CompleteCase().Test((*estimator.Sample)(&sample), nil)
		p.difference, p.p = result.Difference*largest, result.P()
	}
}

func (p *probe) defined() bool { return !math.IsNaN(p.p) }

// effect is the difference in SDs of the source's observed values. The completed ones have an SD that imputing shrinks.
func (p *probe) effect() float64 { return p.difference / p.source.SD() }
