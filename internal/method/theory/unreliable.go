package theory

import (
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/source/population"
)

// With p helpers, slopes fitted on at most p + fewInClass rows of one class, or p + fewInAll rows of both, have no
// fourth moment. Then var(Δ) or its SE is infinite.
const (
	fewInClass = 4
	fewInAll   = 5
)

const (
	// plausible is the expected number of such replicates in a run from which its ratio is unreliable.
	plausible = 0.01
	// farAbove is how far an expected count must exceed those limits to be safe in any run.
	farAbove = 200
)

// UnreliableRatio reports whether a fit may rest on too few rows for a variance ratio after it to be trusted.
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

// atMost is the chance of at most few observed rows. Where the count is random it is taken as binomial,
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
