package solve

import (
	"math"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
)

// noisy searches a known curve, each of whose points has an independent normal error.
func noisy(t *testing.T, seed uint64, over span, se, target float64, curve func(float64) float64) answer {
	rand := testkit.Rand(seed)
	s := search{span: over, target: target, measure: func(x float64) (point, error) {
		value := curve(x) + se*rand.NormFloat64()
		return point{x, value, value - measure.Z95*se, value + measure.Z95*se}, nil
	}}
	a, err := s.run()
	testkit.Must(t, err)
	return a
}

func TestTheIntervalHoldsTheRootAndIsNotFarTooWide(t *testing.T) {
	const searches, se = 2000, 0.01
	for name, c := range map[string]struct {
		over        span
		curve       func(float64) float64
		root, slope float64
	}{
		"rising":  {spanBetween(0, 1, false), func(x float64) float64 { return x * x }, math.Sqrt(0.5), math.Sqrt2},
		"falling": {spanBetween(0, 4, false), func(x float64) float64 { return math.Exp(-x) }, math.Ln2, 0.5},
		"whole": {span{values: doubling(0, 1, 1<<11), whole: true, open: true},
			func(x float64) float64 { return x / (x + 299.5) }, 300, 1.0 / 1200},
	} {
		var missed, width, bias float64
		for seed := range uint64(searches) {
			a := noisy(t, seed, c.over, se, 0.5, c.curve)
			if a.outcome != solved || !(a.low <= a.solution && a.solution <= a.high) {
				t.Fatalf("%s, seed %d: got %+v", name, seed, a)
			}
			if c.root < a.low || c.root > a.high {
				missed++
			}
			width, bias = width+(a.high-a.low)/searches, bias+(a.solution-c.root)/searches
		}
		// One point's error moves the root by se/slope.
		unit := se / c.slope
		t.Logf("%s: %.1f%% missed, width %.2f, bias %.2f", name, 100*missed/searches, width/unit, bias/unit)
		if missed/searches > 0.05+4.5*math.Sqrt(0.05*0.95/searches) ||
			width > 2*2*measure.Z95*unit || math.Abs(bias) > unit/2 {
			t.Errorf("%s: %v missed, with a mean width of %v and a bias of %v", name, missed, width, bias)
		}
	}
}

func TestAnExactMeasureGivesTheLeastWholeValueOrTheStep(t *testing.T) {
	rising := func(x float64) float64 { return x }
	for target, want := range map[float64]float64{63.2: 64, 64: 64, 10: 10} {
		if a := noisy(t, 1, spanBetween(10, 200, true), 0, target, rising); a.solution != want {
			t.Errorf("%v is reached at %v, want %v", target, a.solution, want)
		}
	}
	a := noisy(t, 1, spanBetween(0, 1, false), 0, 0.5, func(x float64) float64 { return math.Floor(x + 0.665) })
	if a.solution < 0.335 || a.solution > 0.3351 || a.low > 0.335 {
		t.Errorf("a step at 0.335 gives %+v", a)
	}
}

func TestWhatHasNoSolutionSaysWhy(t *testing.T) {
	square := func(x float64) float64 { return x * x }
	for name, c := range map[string]struct {
		target float64
		curve  func(float64) float64
		want   outcome
	}{
		"always below":            {30, math.Exp, notReached},
		"always above":            {0.1, math.Exp, notReached},
		"at the target":           {1, func(float64) float64 { return 1 }, flat},
		"undefined":               {1, func(float64) float64 { return math.NaN() }, noValue},
		"two crossings":           {0.5, square, notMonotone},
		"a turn":                  {4, square, notMonotone},
		"a turn and no crossing":  {20, square, notMonotone},
		"undefined at first":      {1, math.Sqrt, solved},
		"at the target at an end": {math.Exp(3) - 0.02, math.Exp, solved},
	} {
		a := noisy(t, 1, spanBetween(-1, 3, false), 0.01, c.target, c.curve)
		if a.outcome != c.want || math.IsNaN(a.solution) != (c.want != solved) {
			t.Errorf("%s: got %+v", name, a)
		}
	}
}
