package shuffle

// welch is the quick way to shuffle a feature that has no helper, which is most of the time that a table's shuffles
// take. It moves S alone, and rules out most deals from their two sums, with no division.
//
// The values are centred, and their squares add up to Q. If m of them, with the sums s and q, are dealt to one class,
// and o are left for the other, then t² = Δ²/V, with
//
//	Δ = s·(1/m + 1/o)    V = (q − s²/m)/(m·(m − 1)) + (Q − q − s²/o)/(o·(o − 1))
type welch struct {
	values      []float64  // Empty unless the test began with [Test.StartWelch].
	perRow      [2]float64 // 1/m and 1/o.
	perVariance [2]float64 // 1/(m·(m − 1)) and 1/(o·(o − 1)).
	squares     float64    // Q.
}

// StartWelch is [Test.Start] for [Deal.Welch], where s has no gap. It gives the same deals and hits, only sooner.
func (t *Test) StartWelch(s []float64, size1 int, data float64, seed uint64) {
	t.Start(s, nil, size1, data, seed, (*Deal).Welch)
	w := &t.welch
	for _, row := range t.pairs {
		w.values = append(w.values, row.s)
	}
	_, dealt := t.observed.smaller()
	for i, rows := range [2]float64{float64(dealt), float64(len(s) - dealt)} {
		w.perRow[i], w.perVariance[i] = 1/rows, 1/(rows*(rows-1))
	}
	w.squares = t.observed.all.Product(1, 1)
}

// shuffleWelch deals the values anew. It sets the deal only if that may be a hit, and reports whether it did.
func (t *Test) shuffleWelch() (mayHit bool) {
	w := &t.welch
	_, dealt := t.observed.smaller()
	s, q := dealSingles(w.values, dealt, &t.stream)
	difference := s * (w.perRow[0] + w.perRow[1])
	variance := (q-s*s*w.perRow[0])*w.perVariance[0] + (w.squares-q-s*s*w.perRow[1])*w.perVariance[1]
	if difference*difference < t.threshold*(variance-rounding*w.squares) {
		return false
	}
	t.setObserved(0, s, 0, 0, q)
	return true
}
