package shuffle

import (
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/rng"
)

// shuffle sets the deal to a new random one. It may instead report that the new one is surely no hit.
func (t *Test) shuffle() (mayHit bool) {
	if len(t.welch.values) > 0 {
		return t.shuffleWelch()
	}
	if !t.narrow {
		observed := t.observed.deal(&t.stream)
		t.sum(observed, t.missing.deal(&t.stream))
		return true
	}
	// Rows with one helper are as cheap to move as their numbers, so they are dealt themselves, and summed at once.
	_, dealt := t.observed.smaller()
	t.setObserved(dealPairs(t.pairs, dealt, &t.stream))
	_, dealt = t.missing.smaller()
	t.setMissing(dealSingles(t.missing.values, dealt, &t.stream))
	return true
}

// sum sets the deal to the one in which each deck's smaller class has the given rows.
func (t *Test) sum(observed, missing []int32) {
	switch {
	case t.deal.levels != nil:
		t.sumLevels(observed, missing)
	case t.narrow:
		var h, s, hh, sh, ss, missingH, missingHH float64
		for _, i := range observed {
			a := t.pairs[i]
			h, s, hh, sh, ss = h+a.h, s+a.s, hh+a.h*a.h, sh+a.s*a.h, ss+a.s*a.s
		}
		for _, i := range missing {
			a := t.missing.values[i]
			missingH, missingHH = missingH+a, missingHH+a*a
		}
		t.setObserved(h, s, hh, sh, ss)
		t.setMissing(missingH, missingHH)
	default:
		t.observed.sum(observed, &t.wide.Observed)
		t.missing.sum(missing, &t.wide.Missing)
		t.deal.SetWide(&t.wide)
	}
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

// dealSingles is dealPairs for rows of one value, as the missing rows have only H.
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

// setObserved takes the raw sums of the smaller class's observed rows. The columns are centred, so those of the other
// class's values are the same but for their sign.
func (t *Test) setObserved(h, s, hh, sh, ss float64) {
	all := &t.observed.all
	allHH, allSH, allSS := all.Product(0, 0), all.Product(1, 0), all.Product(1, 1)
	class, _ := t.observed.smaller()
	for range 2 {
		c := &t.deal.Classes[class]
		c.Observed = float64(t.observed.counts[class])
		meanH, meanS := h/c.Observed, s/c.Observed
		c.MeanH, c.MeanS = all.Means[0]+meanH, meanS // The origin of S cancels in any difference.
		c.HH, c.SH, c.SS = fit.Residual(hh-h*meanH, allHH), sh-s*meanH, fit.Residual(ss-s*meanS, allSS)
		class, h, s, hh, sh, ss = 1-class, -h, -s, allHH-hh, allSH-sh, allSS-ss
	}
}

// setMissing is setObserved for the missing rows.
func (t *Test) setMissing(h, hh float64) {
	all := &t.missing.all
	class, _ := t.missing.smaller()
	for range 2 {
		c := &t.deal.Classes[class]
		c.Missing = float64(t.missing.counts[class])
		meanH := h / max(c.Missing, 1)
		c.MissingMeanH, c.MissingHH = all.Means[0]+meanH, max(hh-h*meanH, 0)
		class, h, hh = 1-class, -h, all.Product(0, 0)-hh
	}
}
