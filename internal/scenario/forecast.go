package scenario

import (
	"fmt"
	"math"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
)

// Pace is a key that is equal for cells in which a unit of cost takes about as long, so that a forecast need time only
// a few. For methods that read rows, it includes whether the effect is over two standard errors, since a permutation
// test shuffles only where its p is small.
func (c *Cell) Pace() string {
	if c.ofTables() {
		return fmt.Sprint(c.Imputation.Name, c.Table.Mechanism)
	}
	const standardErrors = 2
	p, variance := &c.Population, 0.0
	for class := range p.Classes {
		variance += p.SD(class) * p.SD(class) / p.ExpectedObserved(class)
	}
	plainEffect := math.Abs(p.Effect()) > standardErrors*math.Sqrt(variance)
	return fmt.Sprint(c.Sampler, c.Imputation.Name, p.SpareHelpers > 0, c.Work > 0 && plainEffect)
}

// Shuffles reports whether a statistic shuffles. It does so only on the datasets that come near rejecting.
func (s *Scenario) Shuffles() bool { return s.statisticTakes(method.Permutations) }

// Shrunk is a copy of the scenario for timing a trial. It has the given cells, each made small enough that a replicate
// takes a moment.
func (s *Scenario) Shrunk(cells ...int) *Scenario {
	small := *s
	small.Versus, small.AdjustPower, small.Measures = nil, false, s.kind.measures
	small.Cells = make([]Cell, len(cells))
	for i, index := range cells {
		small.Cells[i] = s.Cells[index]
	}
	s.kind.shrink(&small)
	return &small
}

func shrinkFeature(s *Scenario) {
	for i := range s.Cells {
		s.Cells[i].shrink(s.named)
	}
}

// shrink halves the rows, and then the trees, until the cell is quick. It keeps what decides the path that a
// method takes: enough rows to fit, fewer donors than rows, and the power, for which the effect grows by √2 each time.
func (c *Cell) shrink(statistics []*method.Statistic) {
	const (
		mostRows   = 100_000 // Cost is linear in n from well below this.
		mostWork   = 1e7
		fewestRows = 200 // Beside the helpers, so that every fit is still made.
		fewDonors  = 10
	)
	classes, settings := &c.Population.Classes, &c.Settings
	larger := func() int { return max(classes[0].N, classes[1].N) }
	floor := fewestRows + 2*c.Population.Helpers()
	for larger() > mostRows || c.Work > mostWork && larger() > 2*floor {
		for i := range classes {
			classes[i].N = max(classes[i].N/2, min(classes[i].N, floor))
		}
		classes[1].Mean = classes[0].Mean - math.Sqrt2*c.Population.Effect()
		settings.Donors = max(settings.Donors/2, min(settings.Donors, fewDonors))
		c.weigh(statistics)
	}
	for c.Imputation.Takes(method.Trees) && c.Work > mostWork && settings.Trees > 1 {
		settings.Trees /= 2
		c.weigh(statistics)
	}
	if !c.Imputation.Takes(method.KnownLine) { // That one is built from a line in other units, which hasn't changed.
		c.Imputer = c.Imputation.New(*settings)
	}
}

// shrinkTable halves the features, and then the rows, until a table takes a moment. Both stay well above the rank.
// The cells share their tables, and must go on doing so, since a repeated test has no cost of its own.
func shrinkTable(s *Scenario) {
	const moment = 0.1 * engine.WorkInASecond
	small, floor := s.Cells[0].Table, 0
	for i := range s.Cells {
		floor = max(floor, 100+2*s.Cells[i].Settings.Rank)
	}
	for s.Cost() > moment*float64(s.Replicates) {
		switch {
		case small.Features > 2*floor:
			small.Features /= 2
		case small.Rows() > 4*floor:
			for i, class := range small.Classes {
				small.Classes[i].N = max(class.N/2, min(class.N, floor))
			}
		default:
			return
		}
		for i := range s.Cells {
			s.Cells[i].Table = small
		}
	}
}
