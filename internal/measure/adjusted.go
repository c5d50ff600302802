package measure

import "math"

// AdjustedPower is the power that a test would have at the threshold that truly holds its level. It is the share of
// p-values under the level's quantile of those in the twin cell, where μ_1 = μ_2.
//
// Call that power π(α) at level α. The cell and its twin have independent datasets, R and R₀ of them, so
//
//	MCSE² = π·(1 − π)/R + π′(α)²·α·(1 − α)/R₀
//
// The second term is the quantile's error. Its slope is taken across α ± 1.96·√(α·(1 − α)/R₀), the quantile's
// interval by Woodruff (1952). Like a verdict, it needs R₀·α of at least [MinExpectedRejections].
var AdjustedPower = &Measure{
	Name: "adjusted_power", Label: "Adjusted power", Release: 3, Scale: Fraction, Drawn: always, Optional: true,
	Read: func(s *Statistic, target Target) Estimate {
		twin, level := target.Twin, target.Level
		if twin == nil || !Enough(twin.Moments.Count, level) {
			return NoEstimate()
		}
		powerAt := func(level float64) float64 { return s.LogP.shareBelow(twin.LogP.quantile(level)) }
		power, reach := powerAt(level), Z95*math.Sqrt(level*(1-level)/float64(twin.Moments.Count))
		fromQuantile := (powerAt(level+reach) - powerAt(level-reach)) / (2 * Z95)
		return Estimate{power, math.Hypot(math.Sqrt(power*(1-power)/float64(s.Moments.Count)), fromQuantile)}
	},
}

// Histogram counts p-values by x = −log₂ p. Unlike a list of them it merges, and stays small.
//
// Bin 0 has x under 2⁻⁸, and each doubling of x from there has 64 bins. So at any level a bin spans about 1% of the
// normal z that has that p. At level 0.05, that moves a power by under 0.0001.
type Histogram []int64

const (
	binsEachDoubling = 64
	firstDoubling    = -8
	largestX         = 1075 // That of any p too small for a float64.
)

// Add counts a p-value.
func (h *Histogram) Add(p float64) {
	bin := 0
	if x := min(-math.Log2(p), largestX); x > 0 {
		bin = max(int(math.Ceil((math.Log2(x)-firstDoubling)*binsEachDoubling)), 0)
	}
	h.grow(bin + 1)
	(*h)[bin]++
}

func (h *Histogram) grow(bins int) { *h = append(*h, make(Histogram, max(bins-len(*h), 0))...) }

func (h *Histogram) merge(other Histogram) {
	h.grow(len(other))
	for bin, count := range other {
		(*h)[bin] += count
	}
}

// threshold is a cut-off for p, as a place in a [Histogram]. Later bins hold smaller p-values, so all of those are
// under it, and so is the fraction share of its own bin. Where p-values tie, as a permutation test's do, that share is
// the chance with which a randomised test rejects.
type threshold struct {
	bin   int
	share float64
}

func (h Histogram) total() (count float64) {
	for _, inBin := range h {
		count += float64(inBin)
	}
	return count
}

// quantile returns the threshold under which the given share of the p-values lie. share must be above 0.
func (h Histogram) quantile(share float64) threshold {
	wanted := share * h.total()
	for bin := len(h) - 1; bin >= 0; bin-- {
		if wanted <= float64(h[bin]) {
			return threshold{bin, wanted / float64(h[bin])}
		}
		wanted -= float64(h[bin])
	}
	return threshold{0, 1}
}

// shareBelow is the share of the p-values that are under a threshold.
func (h Histogram) shareBelow(t threshold) float64 {
	if t.bin >= len(h) {
		return 0 / h.total() // NaN if none were counted.
	}
	return (h[t.bin+1:].total() + t.share*float64(h[t.bin])) / h.total()
}
