package screen

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/method/student"
)

// critical is the t whose two-sided p-value is level. Every feature has a df of its own, and bisection would take as
// long as reading a wide table. So this is Newton's method on log p against log t, a curve that is concave and nearly
// straight, from the normal quantile.
func critical(level, df float64) float64 {
	const mostSteps = 30
	law := distuv.StudentsT{Sigma: 1, Nu: df}
	t := -distuv.UnitNormal.Quantile(level / 2)
	for range mostSteps {
		p := student.P(t*t, df)
		step := math.Log(p/level) * p / (2 * t * law.Prob(t))
		t *= math.Exp(step)
		if math.Abs(step) < 1e-6 { // The error is then about its square.
			return t
		}
	}
	return math.Sqrt(student.CriticalSquared(level, df))
}
