package kernel

import (
	"math"

	"example.com/imputesim/internal/numeric/rng"
)

// A word's top bits pick a layer, and its low 52 bits a signed place within it. So the few lowest bits, which
// are xoshiro256+'s only weak ones, decide nothing but a draw's sixteenth digit.
const (
	layerBits    = 11 // The widths take half of a usual first-level cache.
	layers       = 1 << layerBits
	fractionBits = 52
)

// shape is a density that falls from 1 at zero, mirrored about zero.
type shape struct {
	density, inverse func(float64) float64
	drawTail         func(random rng.SplitMix, from float64) float64
	// The base layer is a rectangle out to tailStart, and the tail beyond it. These two are solved for,
	// so that layers of this area end at the peak.
	tailStart, layerArea float64
}

// ziggurat covers a shape with layers of equal area (Marsaglia and Tsang, 2000). The method is exact, tails included.
// A draw is a random point of a random layer. Nearly always it lies under the layer above, and is accepted at the cost
// of one product. Otherwise it is tested against the density or, in the base layer, drawn from the tail.
type ziggurat struct {
	widths, heights [layers + 1]float64
	// These two are for the twin's quick loop.
	scales       [layers]float64 // From a place, as a signed 64-bit integer, to x.
	innerSquares [layers]float64 // An x of a lesser square lies under the layer above, and so surely under the curve.
	shape
}

func newZiggurat(s shape) *ziggurat {
	z := &ziggurat{shape: s}
	z.widths[1], z.heights[1] = s.tailStart, s.density(s.tailStart)
	z.widths[0] = s.layerArea / z.heights[1]
	for i := 2; i < layers; i++ {
		z.heights[i] = z.heights[i-1] + s.layerArea/z.widths[i-1]
		z.widths[i] = s.inverse(z.heights[i])
	}
	z.heights[layers] = 1
	z.fillQuickLayers()
	return z
}

func (z *ziggurat) fillQuickLayers() {
	for i := range layers {
		z.scales[i], z.innerSquares[i] = z.widths[i]*0x1p-63, z.widths[i+1]*z.widths[i+1]
	}
}

func layerOf(word uint64) uint64 { return word >> (64 - layerBits) }

// try gives a word's x, and reports whether it lies under the layer above, and so surely under the curve.
// This is the assembly's test, which the twin's implies.
func (z *ziggurat) try(word uint64) (x float64, inside bool) {
	layer := layerOf(word)
	x = float64(int64(word<<(64-fractionBits))) * 0x1p-63 * z.widths[layer]
	return x, math.Abs(x) < z.widths[layer+1]
}

// draw turns any word into a draw. The two words in a thousand that need further random bits seed them.
func (z *ziggurat) draw(word uint64) float64 {
	for random := rng.SplitMix(word); ; word = random.Next() {
		x, inside := z.try(word)
		if inside {
			return x
		}
		layer := layerOf(word)
		bottom, top := z.heights[layer], z.heights[layer+1]
		switch {
		case layer == 0:
			return math.Copysign(z.drawTail(random, z.tailStart), x)
		case bottom+float64(random.Uniform()*(top-bottom)) < z.density(math.Abs(x)):
			return x
		}
	}
}
