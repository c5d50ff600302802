// Package shuffle gives a t statistic a permutation p-value when S has gaps.
//
// A shuffle deals the observed rows among the classes, and the missing rows likewise, so it keeps all
// four counts. It is a hit when its t² is at least the data's, or is undefined. The test stops at the
// 50th hit (Besag and Clifford, 1991), so a large p costs few shuffles.
package shuffle

import (
	"context"
	"math"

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

// Test is one permutation test under way. Call Reset first; it reuses its memory.
type Test struct {
	Hits, Shuffles int

	tSquared          func(*fit.Sealed) float64
	threshold         float64
	observed, missing deck
	pairs             []pair // The observed rows again, where there is one helper.
	sample            fit.Sealed
	wide              fit.Wide
	stream            rng.Stream
}

// deck is the observed rows or the missing ones.
type deck struct {
	values []float64 // Row by row: the helpers, and then S if it is observed. Each column is centred.
	width  int
	order  []int32
	counts [2]int
	all    fit.Sums
}

// Reset starts a test of s, whose gaps are NaN and whose first size1 rows are class 1. There may be no helpers.
// tSquared reads only the classes' moments, and gives NaN where it is undefined. data is its value on the data.
func (t *Test) Reset(
	s []float64, helpers [][]float64, size1 int, data float64, seed uint64, tSquared func(*fit.Sealed) float64,
) {
	t.Hits, t.Shuffles = 0, 0
	t.tSquared, t.threshold = tSquared, data*(1-rounding)-rounding*rounding
	t.stream.Seek(key, int64(seed))
	p := max(len(helpers), 1) // No helper is dealt as a constant one.
	t.observed.reset(p + 1)
	t.missing.reset(p)
	for i, value := range s {
		d := &t.observed
		if math.IsNaN(value) {
			d = &t.missing
		}
		for _, helper := range helpers {
			d.values = append(d.values, helper[i])
		}
		if len(helpers) == 0 {
			d.values = append(d.values, 0)
		}
		if d == &t.observed {
			d.values = append(d.values, value)
		}
		d.count(i < size1)
	}
	t.observed.centre()
	t.missing.centre()
	t.sample.Data().Wide = nil
	if p > 1 {
		t.wide.Reset(p)
		t.sample.Data().Wide = &t.wide
		return
	}
	t.pairs = fit.Resize(t.pairs, len(t.observed.order))
	for i := range t.pairs {
		t.pairs[i] = pair{t.observed.values[2*i], t.observed.values[2*i+1]}
	}
}

// Run shuffles until the test is done, or has made most shuffles in all. A later call may go on from there.
func (t *Test) Run(ctx context.Context, most int) error {
	eachCheck := valuesEachCheck/(len(t.observed.values)*t.observed.width+len(t.missing.values)) + 1
	for t.Shuffles < most && !t.Done() {
		if t.Shuffles%eachCheck == eachCheck-1 && ctx.Err() != nil {
			return ctx.Err()
		}
		if t.sample.Data().Wide == nil {
			t.dealNarrow()
		} else {
			t.dealWide()
		}
		if !(t.tSquared(&t.sample) < t.threshold) {
			t.Hits++
		}
		t.Shuffles++
	}
	return nil
}

// Needed is how many shuffles, of at most so many, show the p-value wherever it is above a floor.
// A test that is not done by then would end at or under the floor.
func Needed(most int, floor float64) int { return int(min(float64(most), math.Ceil(enoughHits/floor))) }

// Done reports whether the test has all the hits that it needs.
func (t *Test) Done() bool { return t.Hits >= enoughHits }

// P is the p-value from the shuffles so far.
func (t *Test) P() float64 {
	if t.Done() {
		return float64(t.Hits) / float64(t.Shuffles)
	}
	return float64(t.Hits+1) / float64(t.Shuffles+1)
}

func (d *deck) reset(width int) {
	d.values, d.order = d.values[:0], d.order[:0]
	d.width, d.counts = width, [2]int{}
	d.all.Reset(width)
}

// count takes in the row that was just appended.
func (d *deck) count(inClass1 bool) {
	d.all.AddRow(d.row(int32(len(d.order))))
	d.order = append(d.order, int32(len(d.order)))
	if inClass1 {
		d.counts[0]++
	} else {
		d.counts[1]++
	}
}

func (d *deck) row(i int32) []float64 { return d.values[int(i)*d.width:][:d.width] }

// centre lets raw sums of the rows keep their digits.
func (d *deck) centre() {
	for i := range d.values {
		d.values[i] -= d.all.Means[i%d.width]
	}
}

// smaller is the class that has fewer rows. Only those are dealt: the other class's sums follow by subtraction.
func (d *deck) smaller() (class, rows int) {
	if d.counts[1] < d.counts[0] {
		class = 1
	}
	return class, d.counts[class]
}

// deal picks the rows of the smaller class.
func (d *deck) deal(stream *rng.Stream) (class int, rows []int32) {
	order := d.order
	class, dealt := d.smaller()
	for i := 0; i < dealt; i += 2 { // An odd count deals one row more, and leaves it unused.
		first, second := rng.TwoBelow(stream.Uint64(), len(order)-i, len(order)-i-1)
		swapIn(order, i, i+first)
		swapIn(order, i+1, i+1+second)
	}
	return class, order[:dealt]
}
