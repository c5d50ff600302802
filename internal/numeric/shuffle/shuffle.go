// Package shuffle gives a t statistic a permutation p-value when S has gaps.
//
// A shuffle deals the observed rows among the classes, and the missing rows likewise, so it keeps all
// four counts. It is a hit when its t² is at least the data's, or is undefined. The test stops at the
// 50th hit (Besag and Clifford, 1991), so a large p costs few shuffles.
package shuffle

import (
	"context"
	"math"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
)

const (
	// enoughHits gives a p-value a relative error of about 14%.
	enoughHits = 50
	// rounding is how far under the data's t² a shuffle may fall and still tie with it.
	rounding = 1e-9
	// valuesEachCheck is about a millisecond's work.
	valuesEachCheck = 1 << 18
)

var key = rng.NewKey(0, "", "shuffle")

// Test is one permutation test under way. Call Start first; it reuses its memory.
type Test struct {
	Hits, Shuffles int

	statistic         Statistic
	threshold         float64 // The least t² that is a hit.
	pattern           column.Pattern
	columns           [][]float64 // The helpers, and last S.
	observed, missing deck
	pairs             []pair // The observed rows again, where there is one helper.
	deal              Deal
	wide              fit.Wide
	stream            rng.Stream
}

// Start begins a test of s, whose gaps are NaN and whose first size1 rows are class 1. There may be no helpers.
// data is the statistic's value on the true classes.
func (t *Test) Start(s []float64, helpers [][]float64, size1 int, data float64, seed uint64, statistic Statistic) {
	t.Hits, t.Shuffles = 0, 0
	t.statistic, t.threshold = statistic, data*(1-rounding)-rounding*rounding
	t.stream.Seek(key, int64(seed))
	p := max(len(helpers), 1)
	t.columns = append(append(t.columns[:0], helpers...), nil)[:p] // No helper is dealt as a constant one.
	t.columns = append(t.columns, s)
	t.pattern.Find(s)
	t.observed.load(t.columns, t.pattern.Observed, size1)
	t.missing.load(t.columns[:p], t.pattern.Gaps, size1)
	if p > 1 {
		t.wide.Reset(p)
		return
	}
	t.deal.Wide, t.pairs = nil, t.pairs[:0]
	for row := range slices.Chunk(t.observed.values, 2) {
		t.pairs = append(t.pairs, pair{row[0], row[1]})
	}
}

// Run shuffles until the test is done, or has made most shuffles in all. A later call may go on from there.
func (t *Test) Run(ctx context.Context, most int) error {
	eachCheck := valuesEachCheck/(len(t.observed.values)*len(t.columns)+len(t.missing.values)) + 1
	for t.Shuffles < most && !t.Done() {
		if t.Shuffles%eachCheck == eachCheck-1 && ctx.Err() != nil {
			return ctx.Err()
		}
		if len(t.columns) == 2 {
			t.dealNarrow()
		} else {
			t.dealWide()
		}
		if !(t.statistic(&t.deal) < t.threshold) {
			t.Hits++
		}
		t.Shuffles++
	}
	return nil
}

// Needed is how many shuffles, up to most, suffice for a caller who will raise any p under floor to floor.
// A test that has not had its 50 hits after 50/floor shuffles can only end at or under the floor.
func Needed(most int, floor float64) int { return int(min(float64(most), math.Ceil(enoughHits/floor))) }

// Done reports whether the test has all the hits that it needs.
func (t *Test) Done() bool { return t.Hits >= enoughHits }

// P is hits/shuffles for a test that is done, and until then (hits + 1)/(shuffles + 1), which counts the data too.
func (t *Test) P() float64 {
	if t.Done() {
		return float64(t.Hits) / float64(t.Shuffles)
	}
	return float64(t.Hits+1) / float64(t.Shuffles+1)
}
