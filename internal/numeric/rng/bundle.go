package rng

// Bundle is the draws behind one dataset's moments: nine normals, and then six χ² variables.
//
// It gives exactly what [Stream.FillNormal] and [Stream.ChiSquared] give, in half the time. It first assumes that
// no candidate is rejected, which needs no call and few branches. If one is, it rewinds the stream and calls those two.
type Bundle struct {
	Normals [9]float64
	Squares [6]float64

	df       [6]int
	laws     [6]gamma
	squeezes [6]float64
	quick    bool // Every df is at least 2.
}

// SetDF sets the df of the χ² variables.
func (b *Bundle) SetDF(df [6]int) {
	b.df, b.quick = df, true
	for i, df := range df {
		if df < 2 {
			b.quick = false
			return
		}
		b.laws[i] = gammaOf(df)
		b.squeezes[i] = 0.75 * b.laws[i].d / spareUnit
	}
}

// Draw sets Normals and Squares.
func (b *Bundle) Draw(s *Stream) {
	start := *s
	if !b.tryNormals(s.sixWords()) {
		*s = start
		s.FillNormal(b.Normals[:])
	}
	start = *s
	if !b.quick || !b.trySquares(s.sixWords()) {
		*s = start
		for i, df := range b.df {
			b.Squares[i] = s.ChiSquared(df)
		}
	}
}

// sixWords has no loop, so the generator's state stays in registers.
func (s *Stream) sixWords() (a, b, c, d, e, f uint64) {
	p := &s.source
	return p.Uint64(), p.Uint64(), p.Uint64(), p.Uint64(), p.Uint64(), p.Uint64()
}

func (b *Bundle) tryNormals(w0, w1, w2, w3, w4, w5 uint64) bool {
	return tryThree(w0, w1, (*[3]float64)(b.Normals[0:])) &&
		tryThree(w2, w3, (*[3]float64)(b.Normals[3:])) &&
		tryThree(w4, w5, (*[3]float64)(b.Normals[6:]))
}

func tryThree(first, second uint64, out *[3]float64) bool {
	z := normal
	a, b, c := threePointsIn(first, second)
	var inside bool
	if out[0], inside = z.try(a); !inside {
		return false
	}
	if out[1], inside = z.try(b); !inside {
		return false
	}
	out[2], inside = z.try(c)
	return inside
}

func (b *Bundle) trySquares(w0, w1, w2, w3, w4, w5 uint64) bool {
	table, words := normal, [...]uint64{w0, w1, w2, w3, w4, w5}
	for i := range words {
		law, bits := &b.laws[i], words[i]
		z, inside := table.try(pointIn(bits))
		if !inside {
			return false
		}
		t := law.step * z
		tt := t * t
		if spareBits(bits)*(0.7-tt) <= b.squeezes[i]*(tt*tt) { // ChiSquared's test has 1 − |t|, which is more.
			return false
		}
		b.Squares[i] = law.value(t)
	}
	return true
}
