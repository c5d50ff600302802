package estimator_test

import (
	"fmt"
	"log"
	"math"

	"example.com/imputesim/estimator"
)

// Any statistic can be applied to your own slices.
func ExampleNewSample() {
	gap := math.NaN()
	treated := estimator.Rows{
		H: []float64{41, 52, 47, 60, 38, 55, 49, 63, 44, 58},
		S: []float64{5.1, 6.4, gap, 7.3, 4.6, gap, 6.1, 7.2, 5.9, 6.6},
	}
	control := estimator.Rows{
		H: []float64{45, 39, 57, 50, 62, 43, 54, 48, 59, 40},
		S: []float64{4.4, gap, 6.0, 4.9, gap, 4.7, 5.2, 5.3, 6.1, 3.9},
	}
	sample, err := estimator.NewSample(treated, control, estimator.Imputer{Method: estimator.ClassTerm}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, statistic := range []estimator.Statistic{estimator.Naive(), estimator.TwoPhase()} {
		result := statistic.Test(sample, nil)
		fmt.Printf("%s: t = %.2f, p = %.3f\n", statistic.Name, result.T(), result.P())
	}
	// Output:
	// naive: t = 2.80, p = 0.012
	// two_phase: t = 2.71, p = 0.014
}
