package sim_test

import (
	"context"
	"fmt"
	"log"

	"example.com/imputesim/estimator"
	"example.com/imputesim/sim"
)

// A statistic of your own runs on the same datasets as a built-in one.
func Example() {
	// Count the residual variance once for each imputed row, and once more for the fit.
	mine := estimator.Statistic{Name: "mine", Test: func(s *estimator.Sample, _ estimator.Rand) estimator.Result {
		one, two := s.Classes()
		f := s.MissingFraction()
		perRow := s.CompletedVariance() + f*(1+1/(1-f))*s.ResidualVariance()
		return estimator.Result{
			Difference: s.Difference(),
			Variance:   perRow * (1/one.Size + 1/two.Size),
			DF:         one.Observed + two.Observed - 2,
		}
	}}

	design := sim.DefaultDesign()
	design.Imputer = estimator.Imputer{Method: estimator.ClassTerm}
	measures, err := sim.Run(context.Background(), design, sim.DefaultOptions(), estimator.Naive(), mine)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range measures {
		fmt.Println(m.Statistic, m.Verdict, m.CheckCalibrated() == nil)
	}
	// Output:
	// naive liberal false
	// mine calibrated true
}
