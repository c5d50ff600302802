package solve

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"example.com/imputesim/internal/measure"
)

// point is a measure at one value of the key, with its 95% interval.
type point struct{ x, value, low, high float64 }

func (p point) margin() float64 { return (p.high - p.low) / 2 }

// side is +1 if the point is plainly above the target, −1 if plainly below, and otherwise 0. Plainly is by twice the
// 95% margin, about 4 SEs, so that chance alone puts none of a search's few dozen points on the wrong side.
func (p point) side(target float64) int {
	switch {
	case p.value-2*(p.value-p.low) > target:
		return 1
	case p.value+2*(p.high-p.value) < target:
		return -1
	}
	return 0
}

// A search finds where one statistic's measure reaches a target. Each value of the key has datasets of its own, so
// the points have independent errors. It assumes no shape but that the measure rises or falls. That matters because
// counts of gaps are rounded, which makes steps.
type search struct {
	span
	target  float64
	measure func(x float64) (point, error) // Its value is NaN where the measure has none.

	points []point // Those with a value, by rising x.
	rising bool    // The target is reached from below.
}

// outcome is what a search found.
type outcome int

const (
	solved outcome = iota
	noValue
	flat       // No point can be told from the target.
	notReached // All stay on one side.
	notMonotone
)

// answer is a search's result. Numbers that it doesn't have are NaN.
type answer struct {
	outcome             outcome
	solution, low, high float64
	scanned             []point // Those of the span's own values, by rising x.
	turn                *point  // Where the measure plainly turns back, if it does.
}

// run scans the span, and then narrows three brackets by bisection: where the measure reaches the target, where
// the near end of its interval does, and where the far end does. The last two bound the values that can't be told
// from the solution, which inverts a two-sided test at 5%.
func (s *search) run() (answer, error) {
	a := answer{solution: math.NaN(), low: math.NaN(), high: math.NaN()}
	if err := s.scan(); err != nil {
		return a, err
	}
	a.scanned, a.turn = slices.Clone(s.points), s.turn()
	switch sides := s.sides(); {
	case len(s.points) == 0:
		a.outcome = noValue
	case len(sides) > 2 || a.turn != nil:
		a.outcome = notMonotone
	case len(sides) == 0:
		a.outcome = flat
	default:
		s.rising = sides[0] < 0
		if startsAtTarget := len(sides) == 1 && s.points[0].side(s.target) == 0; startsAtTarget {
			s.rising = !s.rising
		}
		return a, s.narrow(&a)
	}
	return a, nil
}

// scan measures the span's values in turn. An open span is left one value after the target is plainly passed.
func (s *search) scan() error {
	for _, x := range s.values {
		passed := len(s.sides()) > 1
		if _, err := s.add(x); err != nil || passed && s.open {
			return err
		}
	}
	return nil
}

// add measures a value, and reports whether the measure has one there.
func (s *search) add(x float64) (bool, error) {
	p, err := s.measure(x)
	if err != nil || math.IsNaN(p.value+p.low+p.high) {
		return false, err
	}
	s.points = append(s.points, p)
	slices.SortStableFunc(s.points, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	return true, nil
}

// sides lists the sides of the target on which the points plainly lie, in turn and without repeats.
func (s *search) sides() (sides []int) {
	for _, p := range s.points {
		if side := p.side(s.target); side != 0 {
			sides = append(sides, side)
		}
	}
	return slices.Compact(sides)
}

// turn finds the highest peak or else the deepest trough, if there is one beyond Monte Carlo error.
func (s *search) turn() *point {
	for _, sign := range []float64{1, -1} {
		var turn *point
		for i, p := range s.points {
			exceeds := func(other point) bool {
				return sign*(p.value-other.value) > measure.DecisiveZ*math.Hypot(p.margin(), other.margin())/measure.Z95
			}
			isTurn := slices.ContainsFunc(s.points[:i], exceeds) && slices.ContainsFunc(s.points[i+1:], exceeds)
			if isTurn && (turn == nil || sign*p.value > sign*turn.value) {
				turn = &p
			}
		}
		if turn != nil {
			return turn
		}
	}
	return nil
}

// reach says how many of a point's three numbers have reached the target: its value, and its interval's two ends.
func (s *search) reach(p point) (count int) {
	for _, value := range []float64{p.low, p.value, p.high} {
		if value == s.target || value > s.target == s.rising {
			count++
		}
	}
	return count
}

// The counts that reach gives at which a point may have reached the target, seems to have, and surely has.
const mayReach, seemsToReach, surelyReaches = 1, 2, 3

func (s *search) narrow(a *answer) error {
	short, reached, err := s.bisect(seemsToReach)
	if err != nil || reached == nil {
		a.outcome = notReached
		return err
	}
	a.solution = s.between(short, reached)
	if short, _, err = s.bisect(mayReach); err != nil {
		return err
	}
	if short != nil && s.whole {
		a.low = min(short.x+1, a.solution)
	} else if short != nil {
		a.low = min(short.x, a.solution)
	}
	if _, reached, err = s.bisect(surelyReaches); reached != nil {
		a.high = max(reached.x, a.solution)
	}
	if atStep := a.high == a.solution; !s.whole && !atStep && !math.IsNaN(a.high-a.low) {
		noise := (a.high - a.low) / 20 // Digits below this say nothing.
		a.solution = s.round(a.solution, noise)
		a.low, a.high = min(s.round(a.low, noise), a.solution), max(s.round(a.high, noise), a.solution)
	}
	return err
}

// mostHalvings ends a bisection at a step in the measure, where its two sides never come to agree.
const mostHalvings = 12

// bisect narrows the bracket between a point that is short of a reach and the next, which has it.
// Either is nil if the span has no such point.
func (s *search) bisect(reach int) (short, reached *point, err error) {
	for halvings := 0; ; halvings++ {
		short, reached = s.bracket(reach)
		if short == nil || reached == nil || s.agree(short, reached) {
			return short, reached, nil
		}
		width := reached.x - short.x
		if s.whole && width <= 1 || !s.whole && halvings == mostHalvings {
			return short, reached, nil
		}
		if hasValue, err := s.add(s.round(short.x+width/2, width/8)); !hasValue {
			return short, reached, err
		}
	}
}

// bracket finds the neighbouring points between which a reach is attained. Error can put several such pairs near
// the target, so it takes the first, but for the sure reach the last. That errs toward a wider interval.
func (s *search) bracket(reach int) (short, reached *point) {
	for _, p := range s.points {
		switch has, plain := s.reach(p) >= reach, p.side(s.target) != 0; {
		case has && plain:
			if reached == nil {
				reached = &p
			}
			return short, reached
		case has && reached == nil:
			reached = &p
		case !has && (reached == nil || plain || reach == surelyReaches):
			short, reached = &p, nil
		}
	}
	return short, reached
}

// agree reports whether two points are so alike that one between them would tell little more.
func (s *search) agree(a, b *point) bool {
	return math.Abs(a.value-b.value) <= min(a.margin(), b.margin())/2
}

// between is the solution within a bracket: the least whole value that reaches the target, or else the root of the
// line through the bracket's ends. At a step it is the end that has reached the target.
func (s *search) between(short, reached *point) float64 {
	if short == nil || !s.agree(short, reached) {
		return reached.x
	}
	width := reached.x - short.x
	root := short.x + width*(s.target-short.value)/(reached.value-short.value)
	if s.whole {
		return max(math.Ceil(root), short.x+1)
	}
	return min(max(s.round(root, width/8), short.x), reached.x)
}

// round gives a whole x for a key that needs one. Otherwise it gives the fewest digits that stay within a tolerance.
func (s span) round(x, tolerance float64) float64 {
	if s.whole {
		return math.Floor(x)
	}
	for digits := 1; ; digits++ { // At 17 digits, it is x itself.
		short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
		if math.Abs(short-x) <= tolerance {
			return short
		}
	}
}
