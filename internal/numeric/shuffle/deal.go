package shuffle

import (
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
)

// dealNarrow sets the deal's moments to those of a new shuffle, with one helper.
// Such rows are as cheap to move as their numbers, so they are dealt themselves, and summed as they come.
func (t *Test) dealNarrow() {
	classes := &t.deal.Classes

	all := &t.observed.all
	class, dealt := t.observed.smaller()
	h, s, hh, sh, ss := dealPairs(t.pairs, dealt, &t.stream)
	t.setObserved(class, h, s, hh, sh, ss)
	t.setObserved(1-class, -h, -s, all.Product(0, 0)-hh, all.Product(1, 0)-sh, all.Product(1, 1)-ss)

	all = &t.missing.all
	class, dealt = t.missing.smaller()
	h, hh = dealSingles(t.missing.values, dealt, &t.stream)
	t.setMissing(&classes[class], dealt, h, hh)
	t.setMissing(&classes[1-class], t.missing.counts[1-class], -h, all.Product(0, 0)-hh)
}

// pair is an observed row with one helper.
type pair struct{ h, s float64 }

// dealPairs makes the moves of [deck.deal], and returns the raw sums of the rows dealt.
func dealPairs(rows []pair, dealt int, stream *rng.Stream) (h, s, hh, sh, ss float64) {
	for i := 0; i < dealt; i += 2 {
		first, second := rng.TwoBelow(stream.Uint64(), len(rows)-i, len(rows)-i-1)
		a, b := swapIn(rows, i, i+first), swapIn(rows, i+1, i+1+second)
		h, s, hh, sh, ss = h+a.h, s+a.s, hh+a.h*a.h, sh+a.s*a.h, ss+a.s*a.s
		if i+1 < dealt {
			h, s, hh, sh, ss = h+b.h, s+b.s, hh+b.h*b.h, sh+b.s*b.h, ss+b.s*b.s
		}
	}
	return h, s, hh, sh, ss
}

// dealSingles is dealPairs for the missing rows, which have only H.
func dealSingles(rows []float64, dealt int, stream *rng.Stream) (h, hh float64) {
	for i := 0; i < dealt; i += 2 {
		first, second := rng.TwoBelow(stream.Uint64(), len(rows)-i, len(rows)-i-1)
		a, b := swapIn(rows, i, i+first), swapIn(rows, i+1, i+1+second)
		h, hh = h+a, hh+a*a
		if i+1 < dealt {
			h, hh = h+b, hh+b*b
		}
	}
	return h, hh
}

// swapIn brings a picked row to a place, and returns it.
func swapIn[Row any](rows []Row, place, picked int) Row {
	row := rows[picked]
	rows[picked], rows[place] = rows[place], row
	return row
}

// setObserved centres a class's raw sums over its observed rows.
func (t *Test) setObserved(class int, h, s, hh, sh, ss float64) {
	c, all := &t.deal.Classes[class], &t.observed.all
	c.Observed = float64(t.observed.counts[class])
	meanH, meanS := h/c.Observed, s/c.Observed
	c.MeanH, c.MeanS = all.Means[0]+meanH, meanS // The origin of S cancels in any difference.
	c.HH = fit.Residual(hh-h*meanH, all.Product(0, 0))
	c.SS = fit.Residual(ss-s*meanS, all.Product(1, 1))
	c.SH = sh - s*meanH
}

func (t *Test) setMissing(c *fit.Class, rows int, h, hh float64) {
	c.Missing = float64(rows)
	meanH := h / max(c.Missing, 1)
	c.MissingMeanH, c.MissingHH = t.missing.all.Means[0]+meanH, max(hh-h*meanH, 0)
}

// dealWide is dealNarrow for several helpers.
func (t *Test) dealWide() {
	t.dealSums(&t.observed, &t.wide.Observed)
	t.dealSums(&t.missing, &t.wide.Missing)
	t.deal.SetWide(&t.wide)
}

func (t *Test) dealSums(d *deck, sums *[2]fit.Sums) {
	class, rows := d.deal(&t.stream)
	dealt := &sums[class]
	dealt.SetRows(d.values, rows)
	for column, mean := range d.all.Means {
		dealt.Means[column] += mean
	}
	sums[1-class].SetRest(&d.all, dealt)
}
