package fit

import "math"

// Levels holds a dataset whose helpers are the indicators of one categorical helper. Level 0 is the one without an
// indicator. A regression on those is just each level's mean, so it takes no matrix, and its cost grows as the levels
// and not as their cube.
type Levels struct {
	Levels  [][2]Level // By level, and then by class.
	Squares [2]float64 // Each class's Σs². S must be centred, so that it keeps its digits.

	kept [][2]Level
}

// Level is one class's rows at one level.
type Level struct{ Observed, Missing, Sum float64 }

// plus adds the rows of another level, or with a sign of −1 takes them away.
func (l Level) plus(sign float64, other Level) Level {
	return Level{l.Observed + sign*other.Observed, l.Missing + sign*other.Missing, l.Sum + sign*other.Sum}
}

// TwoPhaseEstimate is [Data.TwoPhaseEstimate] after a [Selection], and also gives how many indicators that kept.
// It sets the classes' moments of S. An indicator is kept if, in each class, some observed rows have it and some have
// none of those kept so far. The level of any other joins level 0.
func (l *Levels) TwoPhaseEstimate(classes *[2]Class) (difference, variance float64, kept int) {
	var rest [2]Level
	for _, level := range l.Levels {
		rest[0], rest[1] = rest[0].plus(1, level[0]), rest[1].plus(1, level[1])
	}
	for class, all := range rest {
		raw := Raw{Observed: all.Observed, Missing: all.Missing, S: all.Sum, SS: l.Squares[class]}
		raw.Centre(&classes[class])
		classes[class].SS = Residual(classes[class].SS, l.Squares[0]+l.Squares[1])
	}
	l.kept = l.kept[:0]
	for _, level := range l.Levels[1:] {
		one, two := level[0].Observed, level[1].Observed
		if one > 0 && two > 0 && one < rest[0].Observed && two < rest[1].Observed {
			rest[0], rest[1] = rest[0].plus(-1, level[0]), rest[1].plus(-1, level[1])
			l.kept = append(l.kept, level)
		}
	}
	l.kept = append(l.kept, rest)
	one, two := l.twoPhase(0, &classes[0]), l.twoPhase(1, &classes[1])
	return one.mean - two.mean, one.variancePlus(two), len(l.kept) - 1
}

// twoPhase is the post-stratified mean. With o_g observed rows of n_g at level g, whose mean is S̄_g:
//
//	μ̂ = Σ n_g·S̄_g/n    1/o + d′·S_HH⁻¹·d = Σ (n_g/n)²/o_g    RSS = S_SS − Σ o_g·(S̄_g − S̄)²
func (l *Levels) twoPhase(class int, c *Class) twoPhaseMean {
	p, n := float64(len(l.kept)-1), c.Size()
	if c.Observed < p+2 {
		return twoPhaseMean{mean: math.NaN(), ofFit: math.NaN()}
	}
	var sum, squares, between, weights float64
	for i := range l.kept {
		level := &l.kept[i][class]
		perRow, rows := 1/level.Observed, level.Observed+level.Missing
		offset := level.Sum*perRow - c.MeanS
		sum, squares = sum+rows*offset, squares+rows*offset*offset
		between, weights = between+level.Observed*offset*offset, weights+rows*rows*perRow
	}
	line := classFit{
		rise: sum / n, leverage: weights/(n*n) - 1/c.Observed,
		explained: squares - sum*sum/n, rss: Residual(c.SS-between, c.SS),
	}
	return line.estimate(c, p)
}
