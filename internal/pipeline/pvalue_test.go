package pipeline

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/imputesim/estimator"
)

func TestTheQuickPIsStudents(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 20_000 {
		// The t goes from near 0 to well past √df, where the series hands over.
		df := 10 * math.Pow(100, random.Float64()*random.Float64())
		outcome := estimator.ByT(estimator.Result{Difference: random.NormFloat64(), Variance: 4 / df, DF: df})
		if got, want := pOf(outcome), outcome.P(); !(math.Abs(got-want) <= 1e-11*want) {
			t.Fatalf("%+v: p = %v, want %v", outcome.Result(), got, want)
		}
	}
	edges := []estimator.Outcome{
		{}, estimator.ByP(0.3, estimator.Result{Difference: 5, Variance: 1, DF: 40}),
		estimator.ByT(estimator.Result{Variance: 1, DF: 40}),
		estimator.ByT(estimator.Result{Difference: 2, Variance: 1, DF: math.Inf(1)}),
		estimator.ByT(estimator.Result{Difference: 1e153, Variance: 1e306, DF: 1000}),
	}
	for _, outcome := range edges {
		wantNear(t, "p", []float64{pOf(outcome)}, []float64{outcome.P()}, 1e-11)
	}
}
