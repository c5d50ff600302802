package gram

import "math"

// The inner loops in use. A processor with AVX2 replaces them at start-up.
var (
	productTile   tile = portableProducts
	distanceTile  tile = portableDistances
	roughProducts      = portableRoughProducts
	greatest           = portableGreatest
)

// The conversions to float64 below keep Go from fusing a product and a sum into one rounding, as it would on arm64.
// The sums are eight variables because an array would not stay in registers.

func portableProducts(out []float64, stride int, xs, ys []float64) {
	for i := range tileRows {
		s := (*[Width]float64)(out[i*stride:])
		s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for k := 0; k < len(ys); k += Width {
			x, y := xs[k+i], (*[Width]float64)(ys[k:])
			s0, s1, s2, s3 = s0+float64(x*y[0]), s1+float64(x*y[1]), s2+float64(x*y[2]), s3+float64(x*y[3])
			s4, s5, s6, s7 = s4+float64(x*y[4]), s5+float64(x*y[5]), s6+float64(x*y[6]), s7+float64(x*y[7])
		}
		*s = [Width]float64{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}

func portableDistances(out []float64, stride int, xs, ys []float64) {
	for i := range tileRows {
		s := (*[Width]float64)(out[i*stride:])
		s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for k := 0; k < len(ys); k += Width {
			x, y := xs[k+i], (*[Width]float64)(ys[k:])
			s0, s1, s2, s3 = s0+square(x-y[0]), s1+square(x-y[1]), s2+square(x-y[2]), s3+square(x-y[3])
			s4, s5, s6, s7 = s4+square(x-y[4]), s5+square(x-y[5]), s6+square(x-y[6]), s7+square(x-y[7])
		}
		*s = [Width]float64{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}

// portableRoughProducts sets out[i·stride + j] to the product of vector i of one panel, xs, and vector j of many, ys.
// Two xs share a 64-bit word, one in each half, so that a multiplication gives both their terms.
func portableRoughProducts(out []float64, stride int, xs, ys []pairs) {
	for first := 0; len(ys) > 0; first, ys = first+Width, ys[len(xs):] {
		for i := 0; i < Width; i += 2 {
			var s0, s1, s2, s3, s4, s5, s6, s7 int64
			for k := range ys[:len(xs)] {
				low, high, y := &xs[k][i], &xs[k][i+1], &ys[k]
				a, b := int64(low[0])+int64(high[0])<<32, int64(low[1])+int64(high[1])<<32
				term := func(j int) int64 { return a*int64(y[j][0]) + b*int64(y[j][1]) }
				s0, s1, s2, s3 = s0+term(0), s1+term(1), s2+term(2), s3+term(3)
				s4, s5, s6, s7 = s4+term(4), s5+term(5), s6+term(6), s7+term(7)
			}
			for j, both := range [Width]int64{s0, s1, s2, s3, s4, s5, s6, s7} {
				low := int64(int32(both))
				out[i*stride+first+j], out[(i+1)*stride+first+j] = float64(low), float64((both-low)>>32)
			}
		}
	}
}

// square is x², or 0 for NaN. Choosing between whole numbers compiles to no branch, which random gaps would defeat.
func square(x float64) float64 {
	bits := math.Float64bits(x * x)
	if math.IsNaN(x) {
		bits = 0
	}
	return math.Float64frombits(bits)
}

// portableGreatest gives the first place of the greatest magnitude, among a multiple of Width values.
func portableGreatest(values []float64) int {
	place, most := none, -1.0
	for i, x := range values {
		if math.Abs(x) > most {
			place, most = i, math.Abs(x)
		}
	}
	return place
}
