package theory

import (
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/source/population"
)

// Slopes fitted on so few more observed rows than helpers have no fourth moment, so var(Δ) or its SE is infinite.
const (
	fewInClass = 4
	fewInAll   = 5
)

const (
	// plausible is the expected number of such replicates in a run at which they count.
	plausible = 0.01
	// farAbove is how many more rows than those few make a random count safe in any run.
	farAbove = 200
)

// UnreliableRatio reports whether a fit may rest on so few rows that a variance ratio after it can't be trusted.
func UnreliableRatio(p *population.Population, method fit.Method, replicates int64) bool {
	if !method.FitsSlope() {
		return false
	}
	helpers := float64(p.Helpers())
	chance, hasGaps := 0.0, false
	for class, c := range p.Classes {
		if c.Missing == 0 {
			continue
		}
		hasGaps = true
		trials := float64(c.N)
		if p.RandomClasses {
			trials = float64(p.Size())
		}
		chance += atMost(helpers+fewInClass, p.ExpectedObserved(class), trials, p)
	}
	if method != fit.ByClass {
		chance = atMost(helpers+fewInAll, p.ExpectedObserved(0)+p.ExpectedObserved(1), float64(p.Size()), p)
	}
	return hasGaps && chance*float64(replicates) >= plausible
}

// atMost is the chance of so few observed rows. Where the count is random it is taken as binomial,
// which never understates its spread.
func atMost(few, expected, trials float64, p *population.Population) float64 {
	switch {
	case expected <= few:
		return 1
	case expected > few+farAbove || p.HasFixedCounts():
		return 0
	}
	return distuv.Binomial{N: trials, P: expected / trials}.CDF(few)
}
