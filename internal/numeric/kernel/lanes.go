package kernel

import (
	"math"
	"math/bits"

	"example.com/imputesim/internal/numeric/rng"
)

// Lanes is four xoshiro256+ generators side by side (Blackman and Vigna, 2021). Call Seed before drawing.
type Lanes struct {
	state [4][GroupSize]uint64 // Each of the four words of state, for every lane.

	unsettled [mostAtOnce / GroupSize]uint16 // Scratch for the assembly, with room to list every group.
	last      [GroupSize]float64             // Scratch for a group of which only part is wanted.
}

// mostAtOnce is how many values the assembly is given at a time.
const mostAtOnce = 1024

// Seed starts the lanes from 128 random bits. Every lane depends on all of them.
func (l *Lanes) Seed(high, low uint64) {
	for word, random := range [2]rng.SplitMix{rng.SplitMix(high), rng.SplitMix(low)} {
		a, b := &l.state[word], &l.state[word+2]
		a[0], b[0], a[1], b[1] = random.Next(), random.Next(), random.Next(), random.Next()
		a[2], b[2], a[3], b[3] = random.Next(), random.Next(), random.Next(), random.Next()
	}
}

// Fill fills out with independent draws of a law. It uses up whole groups, so a length that is a multiple of
// [GroupSize] is the quickest, and fills of such lengths give the same draws however they are cut up.
func (l *Lanes) Fill(law *Law, out []float64) {
	if whole := inGroups(len(out)); whole < len(out) {
		l.Fill(law, out[:whole])
		l.Fill(law, l.last[:])
		copy(out[whole:], l.last[:])
		return
	}
	if useAVX2 {
		l.drawByGroup(law.ziggurat, out)
	} else {
		l.drawByLane(law.ziggurat, out)
	}
	if law.transform != nil {
		law.transform(out)
	}
}

// drawByGroup draws in the assembly. That leaves as a raw word each of the rare draws that need the density or the
// tail, and lists their places, so that they can be settled here.
func (l *Lanes) drawByGroup(z *ziggurat, out []float64) {
	for len(out) > 0 {
		some := out[:min(len(out), mostAtOnce)]
		listed := drawAVX2(&l.state, &z.widths[0], some, &l.unsettled[0])
		for _, entry := range l.unsettled[:listed] {
			group := some[entry>>GroupSize:]
			for lanes := entry % (1 << GroupSize); lanes != 0; lanes &= lanes - 1 {
				lane := bits.TrailingZeros16(lanes)
				group[lane] = z.draw(math.Float64bits(group[lane]))
			}
		}
		out = out[len(some):]
	}
}

// drawByLane is the twin. It takes a lane at a time, whose state fits in registers.
func (l *Lanes) drawByLane(z *ziggurat, out []float64) {
	s := &l.state
	for lane := range GroupSize {
		state := xoshiro{s[0][lane], s[1][lane], s[2][lane], s[3][lane]}
		for next := lane; next < len(out); next += GroupSize {
			state, next = drawQuickly(state, z, out, next)
			if next < len(out) {
				out[next] = z.draw(state.word())
				state = state.stepped()
			}
		}
		s[0][lane], s[1][lane], s[2][lane], s[3][lane] = state.a, state.b, state.c, state.d
	}
}

// drawQuickly fills a lane's places from next on, and stops at one that needs settling.
// It is most of the twin's time, so it calls nothing: even inlined, calls cost a sixth more.
//
//go:noinline
func drawQuickly(state xoshiro, z *ziggurat, out []float64, next int) (xoshiro, int) {
	scales, innerSquares := &z.scales, &z.innerSquares
	a, b, c, d := state.a, state.b, state.c, state.d
	for ; uint(next) < uint(len(out)); next += GroupSize {
		word := a + d
		layer := word >> (64 - layerBits)
		x := float64(int64(word<<(64-fractionBits))) * scales[layer]
		if x*x >= innerSquares[layer] {
			break
		}
		out[next] = x
		c, d = c^a, d^b
		a, b, c, d = a^d, b^c, c^b<<17, d<<45|d>>(64-45)
	}
	return xoshiro{a, b, c, d}, next
}

// xoshiro is the state of one lane.
type xoshiro struct{ a, b, c, d uint64 }

func (s xoshiro) word() uint64 { return s.a + s.d }

func (s xoshiro) stepped() xoshiro {
	c, d := s.c^s.a, s.d^s.b
	return xoshiro{s.a ^ d, s.b ^ c, c ^ s.b<<17, bits.RotateLeft64(d, 45)}
}
