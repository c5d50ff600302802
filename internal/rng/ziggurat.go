package rng

import "math"

const layers = 1024

// shape is a density that falls from 1 at zero, mirrored about zero.
type shape struct {
	density, inverse func(float64) float64
	tailArea         func(from float64) float64
	drawTail         func(s *Stream, from float64) float64
}

// ziggurat covers a shape with layers of equal area (Marsaglia and Tsang, 2000).
// One 64-bit draw gives the layer and a signed 53-bit abscissa.
type ziggurat struct {
	quick         [layers]quickLayer
	width, height [layers + 1]float64
	shape
}

// quickLayer lets the usual draw be settled by one comparison of integers.
type quickLayer struct {
	inner uint64  // The abscissas within ±inner lie under the layer above.
	scale float64 // From abscissa to x.
}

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
		z.quick[i] = quickLayer{uint64(0x1p52 * z.width[i+1] / z.width[i]), z.width[i] * 0x1p-52}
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

// try maps bits to a point, and reports whether it is surely under the curve.
func (z *ziggurat) try(bits uint64) (x float64, inside bool) {
	layer, abscissa := &z.quick[bits%layers], int64(bits)>>11
	return float64(abscissa) * layer.scale, uint64(abscissa)+layer.inner < 2*layer.inner
}

// settle finishes the rare draw that try could not decide.
func (z *ziggurat) settle(s *Stream, bits uint64) float64 {
	for ; ; bits = s.Uint64() {
		x, inside := z.try(bits)
		layer := bits % layers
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

func (z *ziggurat) fill(s *Stream, out []float64) {
	for len(out) > 0 {
		filled, bits := z.fillQuickly(s, out)
		if filled == len(out) {
			return
		}
		out[filled] = z.settle(s, bits)
		out = out[filled+1:]
	}
}

// fillQuickly stops at the first draw that try can't decide. With no call in it, its loop stays in registers.
//
//go:noinline
func (z *ziggurat) fillQuickly(s *Stream, out []float64) (filled int, undecided uint64) {
	for i := range out {
		bits := s.source.Uint64()
		x, inside := z.try(bits)
		if !inside {
			return i, bits
		}
		out[i] = x
	}
	return len(out), 0
}
