package kernel

import "math"

// expTerms are the coefficients of exp's Taylor series, 1/i!. The next adds under 1e-17 within ±ln(2)/2.
var expTerms = func() (terms [14]float64) {
	factorial := 1.0
	for i := range terms {
		terms[i] = 1 / factorial
		factorial *= float64(i + 1)
	}
	return terms
}()

// exp is eˣ for |x| < 700, with the same bits everywhere. Its relative error is under (2 + |x|)·2⁻⁵².
// It writes x = k·ln 2 + r with a whole k, sums the Taylor series of eʳ, and adds k to the result's exponent.
func exp(x float64) float64 {
	const rounder = 0x1.8p52 // Adding it rounds to a whole number, and leaves that number in the low bits.
	power := float64(x * math.Log2E)
	rounded := power + rounder
	rest := (power - (rounded - rounder)) * math.Ln2

	// Even and odd terms go apart, so that the two chains run side by side.
	square, t := rest*rest, &expTerms
	even, odd := t[len(t)-2], t[len(t)-1]
	for i := len(t) - 4; i >= 0; i -= 2 {
		even = float64(even*square) + t[i]
		odd = float64(odd*square) + t[i+1]
	}
	series := even + float64(odd*rest)
	return math.Float64frombits(math.Float64bits(series) + math.Float64bits(rounded)<<fractionBits)
}

// log is the natural logarithm of a positive x, with the same bits everywhere.
// It sums the series of 2·atanh((m − 1)/(m + 1)), for the m in [√½, √2) that is x over a power of two.
func log(x float64) float64 {
	m, power := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, power = 2*m, power-1
	}
	ratio := (m - 1) / (m + 1)
	square, series := ratio*ratio, 0.0
	for odd := 21.0; odd >= 1; odd -= 2 {
		series = float64(series*square) + 1/odd
	}
	return float64(2*ratio*series) + float64(float64(power)*math.Ln2)
}
