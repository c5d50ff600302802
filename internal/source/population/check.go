package population

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Limits on a population.
const (
	MaxN            = 1_000_000_000
	MaxStrength     = 1e6
	MaxSpareHelpers = 200
	// MaxMagnitude keeps variances in the user's units inside float64's range.
	MaxMagnitude = 1e100
	// maxRatio keeps about seven digits of one class's spread beside the other's mean or spread.
	maxRatio = 1e9
)

// Check reports why the population can't be simulated, if it can't.
func (p *Population) Check() error {
	switch {
	case !slices.Contains(Laws, p.Errors):
		return fmt.Errorf("errors %q is not one of %v", p.Errors, Laws)
	case !slices.Contains(Mechanisms, p.Mechanism):
		return fmt.Errorf("mechanism %q is not one of %v", p.Mechanism, Mechanisms)
	case !(math.Abs(p.Strength) <= MaxStrength):
		return fmt.Errorf("strength must be between −%g and %g", MaxStrength, MaxStrength)
	case p.Mechanism == DetectionLimit && p.Classes[0].Missing != p.Classes[1].Missing:
		return errors.New("a detection limit is the same in both classes, so it takes one missing fraction")
	case !(math.Abs(p.SpareShift) <= maxRatio):
		return errors.New("the spare helpers' means must be at most 1e9 SDs apart")
	}
	for i, c := range p.Classes {
		switch {
		case c.N < 2 || c.N > MaxN:
			return fmt.Errorf("class %d: n must be from 2 to %d", i+1, MaxN)
		case !(c.Missing >= 0 && c.Missing < 1):
			return fmt.Errorf("class %d: the missing fraction must be at least 0 and under 1", i+1)
		case !(c.HelperSD > 0 && c.ResidualSD >= 0 && p.SD(i) > 0):
			return fmt.Errorf("class %d: the SDs of S and H must be above 0, and the residual SD at least 0", i+1)
		case !within(p.SD(i), MaxMagnitude) || !within(c.HelperSD/p.SD(0), MaxMagnitude):
			return fmt.Errorf("class %d: the SD of S, and the SD of H over it, must be from %g to %g; change the unit",
				i+1, 1/MaxMagnitude, MaxMagnitude)
		}
	}
	one, two := p.Classes[0], p.Classes[1]
	if !within(p.SD(1)/p.SD(0), maxRatio) || !within(two.HelperSD/one.HelperSD, maxRatio) {
		return errors.New("the classes' SDs differ by a factor above 1e9, the limit")
	}
	nearInS := math.Abs(p.Effect()) <= maxRatio*min(p.SD(0), p.SD(1))
	nearInH := math.Abs(p.HelperGap()) <= maxRatio*min(one.HelperSD, two.HelperSD)
	if !nearInS || !nearInH {
		return errors.New("the classes' means must be finite and at most 1e9 SDs apart")
	}
	return nil
}

func within(x, factor float64) bool { return x >= 1/factor && x <= factor }
