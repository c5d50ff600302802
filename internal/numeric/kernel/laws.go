package kernel

import (
	"math"
	"sync"

	"example.com/imputesim/internal/numeric/rng"
)

// Law is a law that [Lanes.Fill] can draw. Goroutines may share it.
type Law struct {
	ziggurat  *ziggurat
	transform func(groups []float64) // Makes a skewed law of the ziggurat's symmetric one. It may be nil.
}

// The laws of errors have mean 0 and variance 1. Each builds its table at first use.
var (
	Normal      = lawOf(normalShape, nil)
	T5          = lawOf(t5Shape, nil) // Student's t on 5 df, times √(3/5).
	Exponential = lawOf(laplaceShape, makeExponential)
	Uniform     = sync.OnceValue(func() *Law { return &Law{rectangle(), nil} })
	Lognormal   = lawOf(normalShape, makeLognormal) // Its logarithm has SD 1.
)

// Logistic is the standard logistic law, whose draw is under x with probability 1/(1 + exp(−x)).
var Logistic = lawOf(logisticShape, nil)

func lawOf(s shape, transform func([]float64)) func() *Law {
	return sync.OnceValue(func() *Law { return &Law{newZiggurat(s), transform} })
}

var normalShape = shape{
	tailStart: 4.216370409511897,
	layerArea: 0.0006126065176240461,
	density:   func(x float64) float64 { return exp(-x * x / 2) },
	inverse:   func(y float64) float64 { return math.Sqrt(-2 * log(y)) },
	drawTail: func(random rng.SplitMix, from float64) float64 {
		for { // Marsaglia (1964): an exponential tail lies above it.
			beyond := -log(random.Uniform()) / from
			if -2*log(random.Uniform()) >= beyond*beyond {
				return from + beyond
			}
		}
	},
}

var t5Shape = shape{
	tailStart: 8.983961539772519,
	layerArea: 0.0004988237209699691,
	density:   func(x float64) float64 { return cube(3 / (3 + float64(x*x))) },
	inverse:   func(y float64) float64 { return math.Sqrt(3 * (exp(-log(y)/3) - 1)) },
	drawTail: func(random rng.SplitMix, from float64) float64 {
		for { // A Pareto tail of the same power lies above it.
			x := from * exp(-log(random.Uniform())/5)
			if random.Uniform() < cube(x*x/(3+float64(x*x))) {
				return x
			}
		}
	},
}

func cube(x float64) float64 { return x * x * x }

var laplaceShape = shape{
	tailStart: 10.02289706840504,
	layerArea: 0.0004891103607436303,
	density:   func(x float64) float64 { return exp(-x) },
	inverse:   func(y float64) float64 { return -log(y) },
	drawTail:  func(random rng.SplitMix, from float64) float64 { return from - log(random.Uniform()) },
}

// rectangle is the ziggurat of the uniform law: every layer has the full width, and every point is accepted.
func rectangle() *ziggurat {
	halfWidth := math.Sqrt(3)
	z := &ziggurat{shape: shape{
		density:  func(float64) float64 { return 1 },
		drawTail: func(rng.SplitMix, float64) float64 { return halfWidth },
	}}
	for i := range z.widths {
		z.widths[i] = halfWidth
	}
	z.fillQuickLayers()
	return z
}

var logisticShape = shape{
	tailStart: 10.783227588602827,
	layerArea: 0.0009777115930274017,
	density:   func(x float64) float64 { return 4 / (2 + exp(x) + exp(-x)) },
	inverse:   func(y float64) float64 { return 2 * log((1+math.Sqrt(1-y))/math.Sqrt(y)) },
	drawTail: func(random rng.SplitMix, from float64) float64 {
		survival := random.Uniform() / (1 + exp(from))
		return log((1 - survival) / survival)
	},
}

// makeExponential turns whole groups of Laplace draws into standardised exponential ones.
func makeExponential(x []float64) {
	if useAVX2 {
		foldAVX2(x)
		return
	}
	for i := range x {
		x[i] = math.Abs(x[i]) - 1
	}
}

// The mean of exp(x) for a standard normal x, and its SD.
var lognormalMean, lognormalSD = math.Sqrt(math.E), math.Sqrt(math.E * (math.E - 1))

// makeLognormal turns whole groups of standard normal draws into standardised lognormal ones.
func makeLognormal(x []float64) {
	scale, shift := 1/lognormalSD, lognormalMean/lognormalSD
	if useAVX2 {
		exponentiateAVX2(x, &expTerms, scale, shift)
		return
	}
	for i := range x {
		x[i] = float64(exp(x[i])*scale) - shift
	}
}
