package student_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/numeric/student"
)

// The values are R's qt(level/2, df, lower.tail = FALSE).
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
		{5e-08, 1, 12732395.4473516},
		{5e-08, 2.5, 962.935410583822},
		{5e-08, 7, 24.3617591646602},
		{5e-08, 198, 5.67000039857926},
		{5e-08, 99999, 5.45172908665679},
		{5e-08, 100001, 5.45172907828334},
		{5e-08, 3e+07, 5.45131183323523},
		{1e-12, 1, 636619772367.581},
		{1e-12, 2.5, 72976.9342184188},
		{1e-12, 7, 114.855343187204},
		{1e-12, 198, 7.62439946880508},
		{1e-12, 99999, 7.13143114676758},
		{1e-12, 100001, 7.13143112827975},
		{1e-12, 3e+07, 7.1305099287967},
	} {
		what := fmt.Sprint("level ", c.level, ", df ", c.df)
		testkit.Close(t, what+": critical value", math.Sqrt(student.CriticalSquared(c.level, c.df)), c.t, 1e-7)
		testkit.Close(t, what+": p", student.P(c.t*c.t, c.df), c.level, 1e-6)
		interpolated := student.NewTests([]float64{c.level})[0].Critical(c.df)
		testkit.Close(t, what+": interpolated critical value", interpolated, c.t, 1e-7)
	}
}

// The values are R's 2*pt(-t, df).
func TestPKeepsItsDigitsAtAnyDF(t *testing.T) {
	for _, c := range []struct{ t, df, p float64 }{
		{1.96, 2e+07, 0.0499958041608773},
		{6, 2e+07, 1.9732090114734e-09},
		{0.001, 2e+07, 0.999202115582151},
		{30, 2e+07, 9.91351344078661e-198},
		{2.5, 99999, 0.012420919208445},
		{2.5, 100001, 0.0124209191766734},
		{20, 100001, 8.22346102810784e-89},
		{1.96, 2e+09, 0.0499957904350852},
		{1.96, math.Inf(1), 0.0499957902964409},
		{0.5, 3, 0.651447964848151},
		{1e+06, 0.5, 0.000641401950828398},
	} {
		testkit.Close(t, fmt.Sprint("p of ", c.t, " on ", c.df, " df"), student.P(c.t*c.t, c.df), c.p, 1e-9)
	}
}

func TestPAtTheEdges(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for _, c := range [][3]float64{
		{0, 5, 1}, {0, inf, 1}, {inf, 5, 0}, {inf, 2e7, 0}, {inf, inf, 0}, {1e308, 2e7, 0},
		{nan, 5, nan}, {1, 0, nan}, {1, nan, nan},
	} {
		if got := student.P(c[0], c[1]); fmt.Sprint(got) != fmt.Sprint(c[2]) {
			t.Errorf("p of t² = %v on %v df is %v, want %v", c[0], c[1], got, c[2])
		}
	}
}

func TestATestDecidesAsThePValueDoes(t *testing.T) {
	var random rng.Stream
	random.Seek(rng.NewKey(1, "", "test"), 0)
	for _, test := range student.NewTests([]float64{1e-12, 1e-6, 0.05, 0.5}) {
		for range 1000 {
			df := math.Exp(20*random.Float64() - 0.5)
			exact, critical := math.Sqrt(student.CriticalSquared(test.Level, df)), test.Critical(df)
			testkit.Close(t, fmt.Sprint("critical value at level ", test.Level, ", df ", df), critical, exact, 1e-7)
			near := exact * math.Exp(random.NormFloat64()*math.Pow(10, -10*random.Float64()))
			if got, p := test.Rejects(-4*near, 4*critical, 4, df), student.P(near*near, df); got != (p < test.Level) {
				t.Errorf("at level %v and df %v, p = %v but Rejects is %v", test.Level, df, p, got)
			}
		}
		normal := test.Critical(math.Inf(1))
		testkit.Close(t, "the level at an infinite df", math.Erfc(normal/math.Sqrt2), test.Level, 1e-9)
	}
}
