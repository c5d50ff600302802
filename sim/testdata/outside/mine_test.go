package mine

import (
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/sim"
)

// observedZ is a z-test on the observed rows.
var observedZ = estimator.Statistic{Name: "observed_z", Test: func(s *estimator.Sample, _ estimator.Rand) estimator.Result {
	one, two := s.Classes()
	return estimator.Result{Difference: one.Mean - two.Mean, Variance: one.Variance/one.Observed + two.Variance/two.Observed, DF: 1e9}
}}

func TestCalibration(t *testing.T) {
	design := sim.DefaultDesign()
	design.Classes[0].N, design.Classes[1].N = 1000, 1000
	measures, err := sim.Run(t.Context(), design, sim.DefaultOptions(), observedZ)
	if err != nil {
		t.Fatal(err)
	}
	if err := measures[0].CheckCalibrated(); err != nil {
		t.Error(err)
	}
}
