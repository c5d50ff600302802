package theory

import (
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/source/population"
)

// A slope fitted on so few observed rows has no fourth moment, so var(Δ) or its SE is infinite.
const (
	fewInClass = 5
	fewInAll   = 6
)

// plausible is the expected number of such replicates in a run at which they count.
const plausible = 0.01

// UnreliableRatio reports whether a statistic may fit a slope on so few rows that its variance ratio can't be trusted.
func UnreliableRatio(cell *engine.Cell, statistic string, replicates int64) bool {
	method, p := method.Fit(statistic, cell.Imputer.Method), &cell.Population
	if !method.FitsSlope() {
		return false
	}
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
		chance += atMost(fewInClass, p.ExpectedObserved(class), trials, p)
	}
	if method != fit.ByClass {
		chance = atMost(fewInAll, p.ExpectedObserved(0)+p.ExpectedObserved(1), float64(p.Size()), p)
	}
	return hasGaps && chance*float64(replicates) >= plausible
}

// atMost is the chance of so few observed rows. Where the count is random it is taken as binomial, which never understates its spread.
func atMost(few, expected, trials float64, p *population.Population) float64 {
	switch {
	case expected <= few:
		return 1
	case expected > 100 || p.Mechanism == population.MCAR && !p.RandomClasses:
		return 0
	}
	return distuv.Binomial{N: trials, P: expected / trials}.CDF(few)
}
