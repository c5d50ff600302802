package shuffle

import (
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/fit"
)

// byLevel sums deals where the helpers are the indicators of one categorical helper.
type byLevel struct {
	dealt      fit.Levels
	ofRow      []int32     // Each row's level, in the data's order.
	all        []fit.Level // Of both classes together.
	allSquares float64
}

// find gives each row its level, or reports false if the helpers are not such indicators: several columns that each
// hold 0 and one other value, and no row with two values that aren't 0.
func (b *byLevel) find(helpers [][]float64) bool {
	if len(helpers) < 2 {
		return false
	}
	b.ofRow = column.Zeros(b.ofRow, len(helpers[0]))
	for j, helper := range helpers {
		mark := 0.0
		for row, x := range helper {
			if x == 0 {
				continue
			}
			if b.ofRow[row] != 0 || mark != 0 && x != mark {
				return false
			}
			b.ofRow[row], mark = int32(j+1), x
		}
	}
	return true
}

// startLevels totals the levels over all the rows.
func (t *Test) startLevels(count int) {
	b := &t.byLevel
	b.all = column.Resize(b.all, count)
	b.dealt.Levels = column.Resize(b.dealt.Levels, count)
	t.tally(t.observed.order, t.missing.order, 0, 0)
	for i, level := range b.dealt.Levels {
		b.all[i] = level[0]
	}
	b.allSquares = b.dealt.Squares[0]
}

// tally gives some observed rows to one class and some missing rows to one, and leaves all else empty.
func (t *Test) tally(observed, missing []int32, observedClass, missingClass int) {
	levels, ofRow, squares := t.byLevel.dealt.Levels, t.byLevel.ofRow, 0.0
	clear(levels)
	for _, i := range observed {
		level, s := &levels[ofRow[t.pattern.Observed[i]]][observedClass], t.observed.values[i]
		level.Observed, level.Sum, squares = level.Observed+1, level.Sum+s, squares+s*s
	}
	for _, i := range missing {
		levels[ofRow[t.pattern.Gaps[i]]][missingClass].Missing++
	}
	t.byLevel.dealt.Squares[observedClass] = squares
}

// sumLevels is [Test.sum] for a categorical helper.
func (t *Test) sumLevels(observed, missing []int32) {
	b := &t.byLevel
	seen, _ := t.observed.smaller()
	lost, _ := t.missing.smaller()
	t.tally(observed, missing, seen, lost)
	b.dealt.Squares[1-seen] = b.allSquares - b.dealt.Squares[seen]
	for i, all := range b.all {
		level := &b.dealt.Levels[i]
		level[1-seen].Observed, level[1-seen].Sum = all.Observed-level[seen].Observed, all.Sum-level[seen].Sum
		level[1-lost].Missing = all.Missing - level[lost].Missing
	}
}
