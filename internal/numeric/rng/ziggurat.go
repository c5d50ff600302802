package rng

import "math"

const (
	layerBits = 10
	layers    = 1 << layerBits
)

// shape is a density that falls from 1 at zero, mirrored about zero.
type shape struct {
	density, inverse func(float64) float64
	tailArea         func(from float64) float64
	drawTail         func(s *Stream, from float64) float64
}

// ziggurat covers a shape with layers of equal area (Marsaglia and Tsang, 2000). A draw is a random point of a random
// layer, accepted if it is under the curve. Package kernel has another, whose draws differ, for stream version 2.
// A draw takes 42 bits: 10 for the layer, and 32 for a signed abscissa within it.
type ziggurat struct {
	quick         [layers]quickLayer
	width, height [layers + 1]float64
	shape
}

// quickLayer lets the usual draw be settled by one comparison of integers.
type quickLayer struct {
	inner, span uint32  // An abscissa from −inner up to span − inner lies under the layer above.
	scale       float64 // From abscissa to x.
}

// newZiggurat finds, by bisection, the start of the tail at which the layers just reach the peak.
func newZiggurat(sh shape) *ziggurat {
	z := &ziggurat{shape: sh}
	low, high := 1.0, 64.0
	for range 60 {
		if middle := (low + high) / 2; z.stack(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	z.stack(high)
	z.width[layers], z.height[layers] = 0, 1
	for i := range z.quick {
		inner := uint32(0x1p31 * z.width[i+1] / z.width[i])
		z.quick[i] = quickLayer{inner, 2 * inner, z.width[i] * 0x1p-31}
	}
	return z
}

// stack piles up the layers on a base whose tail starts at from, and reports whether they fit under the peak.
func (z *ziggurat) stack(from float64) bool {
	z.width[1], z.height[1] = from, z.density(from)
	area := from*z.height[1] + z.tailArea(from)
	z.width[0] = area / z.height[1]
	for i := 2; i <= layers; i++ {
		z.height[i] = z.height[i-1] + area/z.width[i-1]
		if z.height[i] > 1 {
			return false
		}
		z.width[i] = z.inverse(z.height[i])
	}
	return true
}

// point is a candidate draw.
type point struct {
	layer    uint32
	abscissa int32
}

// pointIn takes a point from the two ends of 64 bits, and leaves the 22 between them unused.
func pointIn(bits uint64) point { return point{uint32(bits), int32(bits >> 32)} }

// try gives a point's x, and reports whether it is surely under the curve.
func (z *ziggurat) try(p point) (x float64, inside bool) {
	layer := &z.quick[p.layer%layers]
	return float64(p.abscissa) * layer.scale, uint32(p.abscissa)+layer.inner < layer.span
}

// settle finishes a draw, even the rare one that try can't decide.
func (z *ziggurat) settle(s *Stream, p point) float64 {
	for ; ; p = pointIn(s.Uint64()) {
		x, inside := z.try(p)
		layer := p.layer % layers
		switch {
		case inside:
			return x
		case layer == 0:
			return math.Copysign(z.drawTail(s, z.width[1]), x)
		case z.height[layer]+s.Float64()*(z.height[layer+1]-z.height[layer]) < z.density(math.Abs(x)):
			return x
		}
	}
}

// threePointsIn shares 128 bits among three points, since the generator is most of a draw's cost.
func threePointsIn(first, second uint64) (a, b, c point) {
	return pointIn(second),
		point{uint32(second >> layerBits), int32(first)},
		point{uint32(second >> (2 * layerBits)), int32(first >> 32)}
}

func (z *ziggurat) fill(s *Stream, out []float64) {
	for len(out) >= 3 {
		var first, second uint64
		if out, first, second = z.fillQuickly(s, out); len(out) >= 3 {
			a, b, c := threePointsIn(first, second)
			out[0], out[1], out[2] = z.settle(s, a), z.settle(s, b), z.settle(s, c)
			out = out[3:]
		}
	}
	for i := range out {
		out[i] = z.settle(s, pointIn(s.source.Uint64()))
	}
}

// fillQuickly fills three at a time, and returns what is left when try can't decide one, with those three's bits.
// With no call in it, its loop stays in registers.
func (z *ziggurat) fillQuickly(s *Stream, out []float64) (left []float64, first, second uint64) {
	for i := 0; i < len(out)-2; i += 3 {
		first, second := s.source.Uint64(), s.source.Uint64()
		a, b, c := threePointsIn(first, second)
		var inside bool
		if out[i], inside = z.try(a); inside {
			if out[i+1], inside = z.try(b); inside {
				if out[i+2], inside = z.try(c); inside {
					continue
				}
			}
		}
		return out[i:], first, second
	}
	return out[len(out)-len(out)%3:], 0, 0
}
