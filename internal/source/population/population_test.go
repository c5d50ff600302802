package population_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/source/population"
)

const rounding = 1e-12

// plain has SD 5 and correlation 0.8 in both classes.
func plain() *population.Population {
	class := population.Class{N: 100, Mean: 10, HelperSD: 2, ResidualSD: 3, Missing: 0.5}
	return &population.Population{
		Classes: [2]population.Class{class, class}, Slope: 2, Errors: population.Normal, Mechanism: population.MCAR,
	}
}

func TestEachLawHasItsDistributionsShape(t *testing.T) {
	type shaped interface {
		Skewness() float64
		ExKurtosis() float64
	}
	for law, peer := range map[population.Errors]shaped{
		population.Normal:      distuv.UnitNormal,
		population.Exponential: distuv.Exponential{Rate: 1},
		population.Uniform:     distuv.UnitUniform,
		population.Lognormal:   distuv.LogNormal{Sigma: 1},
	} {
		skewness, kurtosis := law.Shape()
		testkit.Close(t, string(law)+"'s skewness", skewness, peer.Skewness(), rounding)
		testkit.Close(t, string(law)+"'s kurtosis", kurtosis, 3+peer.ExKurtosis(), rounding)
	}
	const degrees = 5.0
	_, kurtosis := population.T5.Shape()
	testkit.Close(t, "t5's kurtosis", kurtosis, 3+6/(degrees-4), rounding)
}

func TestTheSlopesSignChangesNeitherSDNorCorrelation(t *testing.T) {
	for _, slope := range []float64{2, -2} {
		p := plain()
		p.Slope = slope
		testkit.Close(t, "the SD", p.SD(0), 5, rounding)
		testkit.Close(t, "the correlation", p.Correlation(0), 0.8, rounding)
	}
}

func TestGapsRoundHalvesUpAsOnPaper(t *testing.T) {
	for hundredths := range 100 {
		for n := 2; n <= 200; n++ {
			want := (hundredths*n + 50) / 100
			if got := population.Gaps(float64(hundredths)/100, n); got != want {
				t.Fatalf("%d%% of %d rows is %d gaps, want %d", hundredths, n, got, want)
			}
		}
	}
}

func TestADetectionLimitHidesLessOfTheHigherClass(t *testing.T) {
	p := plain()
	p.Mechanism = population.DetectionLimit
	p.Classes[1].Mean += p.SD(1)
	observed, missing := p.ExpectedCounts()
	testkit.Close(t, "class 1's observed rows", observed[0], 50, rounding)
	testkit.Close(t, "class 2's gaps", missing[1], 100*distuv.UnitNormal.CDF(-1), rounding)
}

func TestTheOwnLinePassesThroughTheMeanOfTheClassMeans(t *testing.T) {
	p := plain()
	p.Classes[1].Mean, p.HelperBase, p.HelperShift = 14, 3, 1
	const middleOfH, middleOfS = 9.5, 12 // The helper's class means are 8 and 11.
	for _, slope := range []float64{2, 0.5, 0, -1} {
		testkit.Close(t, "the line's middle", p.OwnLine(slope).Intercept+slope*middleOfH, middleOfS, rounding)
	}
}

func TestOriginAndUnitLeaveTheStreamsAlone(t *testing.T) {
	identity := func(origin, unit, effect float64) string {
		p := plain()
		for i := range p.Classes {
			p.Classes[i].Mean = origin
			p.Classes[i].HelperSD *= unit
			p.Classes[i].ResidualSD *= unit
		}
		p.Classes[1].Mean += effect * unit
		return p.Identity()
	}
	if first, moved := identity(0, 1, 1), identity(1000, 0.1, 1); first != moved {
		t.Errorf("%q became %q", first, moved)
	}
	if identity(0, 1, 1) == identity(0, 1, 2) {
		t.Error("two effects share their streams")
	}
}

func TestCheckNamesTheCause(t *testing.T) {
	testkit.Must(t, plain().Check())
	for cause, spoil := range map[string]func(*population.Population){
		`errors "cauchy"`:               func(p *population.Population) { p.Errors = "cauchy" },
		`mechanism "none"`:              func(p *population.Population) { p.Mechanism = "none" },
		"strength":                      func(p *population.Population) { p.Strength = math.NaN() },
		"spare helpers' means":          func(p *population.Population) { p.SpareShift = 2e9 },
		"class 2: n":                    func(p *population.Population) { p.Classes[1].N = 1 },
		"class 1: the missing fraction": func(p *population.Population) { p.Classes[0].Missing = 1 },
		"must be above 0":               func(p *population.Population) { p.Classes[0].HelperSD = 0 },
		"change the unit":               func(p *population.Population) { p.Classes[0].ResidualSD = 1e101 },
		"SDs differ":                    func(p *population.Population) { p.Classes[1].ResidualSD = 1e10 },
		"means must be finite":          func(p *population.Population) { p.Classes[1].Mean = math.Inf(1) },
		"one missing fraction": func(p *population.Population) {
			p.Mechanism = population.DetectionLimit
			p.Classes[1].Missing = 0.1
		},
	} {
		p := plain()
		spoil(p)
		testkit.Refused(t, p.Check(), cause)
	}
}

// A helper that carries a share h of the effect is one that carries it all, shifted by (1 − h)·(μ_1 − μ_2)/a.
func TestALaggingHelperIsAShiftedOne(t *testing.T) {
	lagging := plain()
	lagging.Slope, lagging.HelperShift, lagging.Classes[0].Mean, lagging.Classes[1].Mean = 2, 0.125, 1, 4
	shifted := *lagging
	lagging.HelperLag, shifted.HelperShift = 0.75, 0.125-0.75*3/2
	testkit.Close(t, "μ_H2 − μ_H1", lagging.HelperGap(), 0.25*3/2+0.125, 1e-15)
	if lagging.Identity() != shifted.Identity() || lagging.OwnLine(1.5) != shifted.OwnLine(1.5) {
		t.Errorf("the lines are %v and %v, and the streams %q and %q",
			lagging.OwnLine(1.5), shifted.OwnLine(1.5), lagging.Identity(), shifted.Identity())
	}
}
