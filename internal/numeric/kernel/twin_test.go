package kernel

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"
)

var allLaws = map[string]func() *Law{
	"normal": Normal, "t5": T5, "exponential": Exponential, "uniform": Uniform, "lognormal": Lognormal,
	"logistic": Logistic,
}

func seeded(seed uint64) *Lanes {
	lanes := new(Lanes)
	lanes.Seed(seed, ^seed)
	return lanes
}

func draws(law *Law, seed uint64, n int) []float64 {
	out := make([]float64, n)
	seeded(seed).Fill(law, out)
	return out
}

func sameBits(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) })
}

// portably runs work on the twins. A test that calls it can't be parallel.
func portably(work func()) {
	defer func(was bool) { useAVX2 = was }(useAVX2)
	useAVX2 = false
	work()
}

// columnOf is a slice at some alignment, inside a longer one whose margins must stay as they are.
type guarded struct{ values, whole, before []float64 }

func newGuarded(seed uint64, offset, length int) guarded {
	whole := draws(T5(), seed, offset+length+2*GroupSize)
	return guarded{values: whole[offset : offset+length], whole: whole, before: slices.Clone(whole)}
}

func (c guarded) marginsIntact() bool {
	start := cap(c.whole) - cap(c.values)
	end := start + len(c.values)
	return sameBits(c.whole[:start], c.before[:start]) && sameBits(c.whole[end:], c.before[end:])
}

// checkTwins gives work four columns of every length up to a few hundred, at every alignment in a cache line,
// and compares what it returns by AVX2 and by the twin.
func checkTwins(t *testing.T, work func(seed uint64, a, b, c, d []float64) []float64) {
	t.Helper()
	if !useAVX2 {
		t.Skip("there is no AVX2 here; TestBitsAreTheSameEverywhere holds the twin to its results")
	}
	for length := range 300 {
		for offset := range 8 {
			seed := uint64(8*length + offset)
			run := func() []float64 {
				var c [4]guarded
				for i := range c {
					c[i] = newGuarded(4*seed+uint64(i), (offset+i*length)%8, length)
				}
				result := work(seed, c[0].values, c[1].values, c[2].values, c[3].values)
				if slices.ContainsFunc(c[:], func(c guarded) bool { return !c.marginsIntact() }) {
					t.Fatalf("length %d at offset %d: a write fell outside its slice", length, offset)
				}
				return result
			}
			var twin []float64
			portably(func() { twin = run() })
			if vector := run(); !sameBits(vector, twin) {
				t.Fatalf("length %d at offset %d: AVX2 gives\n%v\nand the twin\n%v", length, offset, vector, twin)
			}
		}
	}
}

func TestTwinsDrawAlike(t *testing.T) {
	for name, law := range allLaws {
		t.Run(name, func(t *testing.T) {
			checkTwins(t, func(seed uint64, first, second, _, _ []float64) []float64 {
				lanes := seeded(seed)
				lanes.Fill(law(), first)
				lanes.Fill(law(), second) // It shows the state that the first fill left.
				return slices.Concat(first, second)
			})
		})
	}
}

// Real laws leave two words in a thousand to be settled. This one leaves all, so the assembly's list fills up.
func TestTwinsDrawAlikeWhenEveryGroupNeedsSettling(t *testing.T) {
	z := rectangle()
	for i := 1; i < len(z.widths); i += 2 {
		z.widths[i] = 0
	}
	z.fillQuickLayers()
	for _, length := range []int{mostAtOnce - GroupSize, mostAtOnce, mostAtOnce + GroupSize, 3*mostAtOnce + 1} {
		var twin []float64
		portably(func() { twin = draws(&Law{z, nil}, 1, length) })
		if !sameBits(draws(&Law{z, nil}, 1, length), twin) {
			t.Errorf("length %d: the draws differ", length)
		}
	}
}

func sums(x, y []float64) []float64 {
	sum, squares := Sum(x)
	sumX, sumY, xx, xy, yy := SumPairs(x, y)
	return []float64{sum, squares, sumX, sumY, xx, xy, yy}
}

func TestTwinsSumAlike(t *testing.T) {
	checkTwins(t, func(_ uint64, x, y, _, _ []float64) []float64 { return sums(x, y) })
}

func TestTwinsTakeRootsAlike(t *testing.T) {
	checkTwins(t, func(_ uint64, out, x, _, _ []float64) []float64 {
		for i := range x {
			x[i] *= x[i]
		}
		Roots(out, x)
		return out
	})
}

func splitRows(score Score, z, e, thresholds, missingZ []float64) []float64 {
	observed := score.Split(z, e, thresholds, missingZ)
	return slices.Concat(z[:observed], e[:observed], missingZ[:len(z)-observed])
}

// A caller may score those leftovers with a weight of 0, so they must be finite.
func TestSplitLeavesOnlyValuesThatItWasGiven(t *testing.T) {
	const n = 1000
	z, e, thresholds := draws(Normal(), 1, n), draws(Normal(), 2, n), draws(Logistic(), 3, n)
	given := slices.Concat(z, e)
	Score{OnZ: 1}.Split(z, e, thresholds, make([]float64, n))
	for _, value := range slices.Concat(z, e) {
		if !slices.Contains(given, value) {
			t.Fatalf("it left %v", value)
		}
	}
}

func TestTwinsSplitAlike(t *testing.T) {
	for _, score := range []Score{{0.3, 1, -0.7}, {-2, 0.5, 0}, {math.Inf(-1), 1, 1}, {math.Inf(1), 1, 1}} {
		checkTwins(t, func(_ uint64, z, e, thresholds, missingZ []float64) []float64 {
			if len(z) > 0 { // A tie.
				z[0], e[0], thresholds[0] = 0, 0, score.Intercept
			}
			return splitRows(score, z, e, thresholds, missingZ)
		})
	}
}

// A million draws reach every layer and the tail. The digests are the same by AVX2 and by the twin, on arm64 and with
// GOAMD64=v3. If one changes, so do users' numbers, and that takes a new stream version.
func TestBitsAreTheSameEverywhere(t *testing.T) {
	const n = 1_000_003
	check := func() {
		for name, want := range map[string]string{
			"normal": "97aa72f0075c", "t5": "94518327f23a", "exponential": "c59aa5203250",
			"uniform": "53b0f2347a30", "lognormal": "4bfdc0eff19b", "logistic": "41626a3b808f",
		} {
			law := allLaws[name]()
			z, e, thresholds := draws(law, 1, n), draws(law, 2, n), draws(law, 3, n)
			var results []float64
			for length := range 100 {
				results = append(results, sums(z[:length], e)...)
			}
			results = append(results, splitRows(Score{0.1, 0.7, -0.3}, z, e, thresholds, make([]float64, n))...)
			data, err := binary.Append(nil, binary.LittleEndian, results)
			if err != nil {
				t.Fatal(err)
			}
			if got := fmt.Sprintf("%.6x", sha256.Sum256(data)); got != want {
				t.Errorf("%s (AVX2 %t): the digest is %s, want %s", name, useAVX2, got, want)
			}
		}
	}
	check()
	if useAVX2 {
		portably(check)
	}
}

func BenchmarkKernel(b *testing.B) {
	const rows = 400
	lanes, out := seeded(1), make([]float64, rows)
	z, e, thresholds := draws(Normal(), 1, rows), draws(Normal(), 2, rows), draws(Logistic(), 3, rows)
	work := map[string]func(){
		"seed":  func() { lanes.Seed(1, 2) },
		"sums":  func() { SumPairs(z, e) },
		"split": func() { Score{0, 1, 1}.Split(z, e, thresholds, out) },
	}
	for name, law := range allLaws {
		work[name] = func() { lanes.Fill(law(), out) }
	}
	for name, once := range work {
		loop := func(b *testing.B) {
			for b.Loop() {
				once()
			}
		}
		b.Run(name, loop)
		portably(func() { b.Run(name+"-twin", loop) })
	}
}
