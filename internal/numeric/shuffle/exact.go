package shuffle

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat/combin"

	"example.com/imputesim/internal/numeric/column"
)

// Deals is the number of different deals, or +Inf if a float64 can't hold it.
func (t *Test) Deals() float64 { return Deals(t.observed.counts, t.missing.counts) }

// Deals is the number of ways to deal the rows, given each class's counts of observed and of missing ones.
func Deals(observed, missing [2]int) float64 {
	ways := func(counts [2]int) float64 {
		return combin.LogGeneralizedBinomial(float64(counts[0]+counts[1]), float64(counts[0]))
	}
	return math.Round(math.Exp(ways(observed) + ways(missing)))
}

// Enumerate tries every deal once, in place of [Test.Run]. The test is then done, and its p is exact.
func (t *Test) Enumerate(ctx context.Context) error {
	t.Hits, t.Shuffles = 0, 0
	for observed, more := t.observed.firstDeal(), true; more; more = t.observed.nextDeal(observed) {
		for missing, more := t.missing.firstDeal(), true; more; more = t.missing.nextDeal(missing) {
			t.sum(observed, missing)
			if err := t.count(ctx, t.isHit()); err != nil {
				return err
			}
		}
	}
	t.Hits, t.exact = max(t.Hits, 1), true // The data are one of the deals.
	return nil
}

// firstDeal gives the smaller class the first rows.
func (d *deck) firstDeal() []int32 {
	_, dealt := d.smaller()
	return column.Counting(d.order, dealt)
}

// nextDeal moves the rows on to the next subset in dictionary order, or reports false after the last.
// It raises the last row that can rise, and puts those behind it just above it.
func (d *deck) nextDeal(rows []int32) bool {
	for i := len(rows) - 1; i >= 0; i-- {
		if int(rows[i]) < len(d.order)-len(rows)+i {
			rows[i]++
			for j := i + 1; j < len(rows); j++ {
				rows[j] = rows[j-1] + 1
			}
			return true
		}
	}
	return false
}
