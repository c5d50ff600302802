package student_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/sim"
)

// The values are R 4.5's qt(level/2, df, lower.tail = FALSE).
func TestAgreesWithR(t *testing.T) {
	for _, c := range []struct{ level, df, t float64 }{
		{0.05, 1, 12.7062047361747},
		{0.05, 2.5, 3.57465484200369},
		{0.05, 198, 1.97201747783631},
		{0.5, 10, 0.699812061312432},
		{1e-06, 2, 999.999249999844},
		{1e-06, 198, 5.0499119271381},
		{1e-06, 1e+06, 4.89166896071038},
		{0.05, 9e+06, 1.95996424812578},
		{1e-06, 2e+09, 4.89163849094101},
		{1e-100, 50, 676.811035990458},
	} {
		what := fmt.Sprint("level ", c.level, ", df ", c.df)
		testkit.Close(t, what+": critical value", math.Sqrt(student.CriticalSquared(c.level, c.df)), c.t, 1e-7)
		testkit.Close(t, what+": p", student.P(c.t*c.t, c.df), c.level, 1e-6)
	}
}

func TestBracketsDecideAsThePValueDoes(t *testing.T) {
	random := sim.NewRand(1)
	for _, test := range student.NewTests([]float64{1e-6, 0.05, 0.5}) {
		for range 1000 {
			df := math.Exp(20*random.Float64() - 0.5)
			tSquared := student.CriticalSquared(test.Level, df) * math.Exp(random.NormFloat64()*math.Pow(10, -5*random.Float64()))
			if got, p := test.Rejects(3*tSquared, 3, df), student.P(tSquared, df); got != (p < test.Level) {
				t.Errorf("at level %v and df %v, p = %v but Rejects is %v", test.Level, df, p, got)
			}
		}
		if !test.Rejects(100, 1, math.Inf(1)) || test.Rejects(0.1, 1, math.Inf(1)) {
			t.Error("an infinite df is not the normal law")
		}
	}
}
