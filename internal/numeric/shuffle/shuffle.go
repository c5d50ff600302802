// Package shuffle gives a t statistic a permutation p-value when S has gaps.
//
// A shuffle deals the observed rows among the classes, and the missing rows likewise, so it keeps all
// four counts. It is a hit when its t² is at least the data's, or is undefined. The test stops at the
// 50th hit (Besag and Clifford, 1991), so a large p costs few shuffles. Where the deals are few, it can try them all.
package shuffle

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
)

const (
	// EnoughHits gives a p-value a relative error of about 14%.
	EnoughHits = 50
	// rounding is the share of t² that the statistic's own arithmetic may lose.
	rounding = 1e-9
	// valuesEachCheck is about a millisecond's work.
	valuesEachCheck = 1 << 18
)

var key = rng.NewKey(0, "", "shuffle")

// Test is one permutation test under way. Call Start first; it reuses its memory.
type Test struct {
	Hits, Shuffles int

	statistic Statistic
	threshold float64 // The least t² that is a hit.
	exact     bool    // Every deal was tried.
	eachCheck int     // Shuffles between looks at the context, less one. It is a mask of low bits.

	pattern           column.Pattern
	columns           [][]float64 // The helpers, and last S.
	observed, missing deck
	deal              Deal
	stream            rng.Stream

	// A deal is summed in one of three ways: with at most one helper, with a categorical one, or with several.
	narrow  bool
	pairs   []pair // The observed rows again.
	byLevel byLevel
	wide    fit.Wide
	welch   welch
}

// Start begins a test of s, whose gaps are NaN and whose first size1 rows are class 1. There may be no helpers.
// data is the statistic's value on the true classes. The columns may be scaled, but not centred: their distance from 0
// says how much rounding they have had.
func (t *Test) Start(s []float64, helpers [][]float64, size1 int, data float64, seed uint64, statistic Statistic) {
	t.Hits, t.Shuffles, t.exact, t.statistic = 0, 0, false, statistic
	t.stream.Seek(key, int64(seed))
	t.narrow, t.deal.Wide, t.deal.levels = len(helpers) <= 1, nil, nil
	t.columns, t.welch.values = t.columns[:0], t.welch.values[:0]
	switch {
	case t.byLevel.find(helpers):
		t.deal.levels = &t.byLevel.dealt
	case len(helpers) == 0:
		t.columns = append(t.columns, nil) // It is dealt as a constant one.
	default:
		t.columns = append(t.columns, helpers...)
	}
	t.pattern.Find(s)
	t.missing.load(t.columns, t.pattern.Gaps, size1)
	t.columns = append(t.columns, s)
	t.observed.load(t.columns, t.pattern.Observed, size1)
	t.threshold = leastHit(data, t.observed.all.Count, t.observed.coarseness())
	t.eachCheck = 1<<bits.Len(uint(valuesEachCheck/(1+len(s)*len(t.columns)*len(t.columns)))) - 1

	switch {
	case t.deal.levels != nil:
		t.startLevels(len(helpers) + 1)
	case t.narrow:
		t.pairs = t.pairs[:0]
		for row := range slices.Chunk(t.observed.values, 2) {
			t.pairs = append(t.pairs, pair{row[0], row[1]})
		}
	default:
		t.wide.Reset(len(helpers))
	}
}

// leastHit is the least t² that ties with the data's, over n observed rows. Two deals that tie in decimals need not
// in binary: 500.2502 − 500.2501 and 500.2504 − 500.2503 differ in their tenth digit. An error of c SDs in each value
// moves t by up to about 3c·(n + t²)/√n, through both the difference and its SE. A running mean adds √n such errors.
func leastHit(data, n, coarseness float64) float64 {
	moved := 3 * coarseness * (1 + math.Sqrt(n)) * (n + data) / math.Sqrt(n)
	least := math.Sqrt(data)*(1-rounding/2) - rounding - moved
	if !(least > 0) {
		return 0
	}
	return least * least
}

// Run shuffles until the test is done, or has made most shuffles in all. A later call may go on from there.
func (t *Test) Run(ctx context.Context, most int) error {
	for t.Shuffles < most && !t.Done() {
		if err := t.count(ctx, t.shuffle() && t.isHit()); err != nil {
			return err
		}
	}
	return nil
}

// isHit scores the deal in hand.
func (t *Test) isHit() bool { return !(t.statistic(&t.deal) < t.threshold) }

// count counts one more deal.
func (t *Test) count(ctx context.Context, hit bool) error {
	t.Hits += column.OneIf(hit)
	if t.Shuffles++; t.Shuffles&t.eachCheck == 0 {
		return ctx.Err()
	}
	return nil
}

// Needed is how many shuffles, up to most, suffice for a caller who will raise any p under floor to floor.
// A test that has not had its 50 hits after 50/floor shuffles can only end at or under the floor.
func Needed(most int, floor float64) int { return int(min(float64(most), math.Ceil(EnoughHits/floor))) }

// Done reports whether the test has all the hits that it needs, or has tried every deal.
func (t *Test) Done() bool { return t.Hits >= EnoughHits || t.exact }

// P is hits/shuffles for a test that is done, and until then (hits + 1)/(shuffles + 1), which counts the data too.
func (t *Test) P() float64 {
	if t.Done() {
		return float64(t.Hits) / float64(t.Shuffles)
	}
	return float64(t.Hits+1) / float64(t.Shuffles+1)
}
