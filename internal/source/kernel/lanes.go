package kernel

import (
	"math"
	"math/bits"
)

// Lanes is four xoshiro256+ generators side by side (Blackman and Vigna, 2021). Call Seed before drawing.
type Lanes struct {
	state [4][GroupSize]uint64 // Each of the four words of state, for every lane.
}

// Seed starts the lanes from 128 random bits. Every lane depends on all of them.
func (l *Lanes) Seed(high, low uint64) {
	first, second := splitmix(high), splitmix(low)
	for lane := range GroupSize {
		l.state[0][lane], l.state[1][lane] = first.next(), second.next()
		l.state[2][lane], l.state[3][lane] = first.next(), second.next()
	}
}

// Fill fills out with independent draws of a law. It uses up whole groups, so a length that is a multiple of
// [GroupSize] is the quickest, and fills of such lengths give the same draws however they are cut up.
func (l *Lanes) Fill(law *Law, out []float64) {
	whole := inGroups(len(out))
	l.fillGroups(law, out[:whole])
	if whole < len(out) {
		var last [GroupSize]float64
		l.fillGroups(law, last[:])
		copy(out[whole:], last[:])
	}
}

func (l *Lanes) fillGroups(law *Law, out []float64) {
	if useAVX2 {
		l.drawByGroup(law.ziggurat, out)
	} else {
		l.drawByLane(law.ziggurat, out)
	}
	law.transform.apply(out)
}

// drawByGroup fills out with words, turns them into draws in place, and settles each group that the assembly stops at.
func (l *Lanes) drawByGroup(z *ziggurat, out []float64) {
	wordsAVX2(&l.state, out)
	for len(out) > 0 {
		done := tryAVX2(&z.widths[0], out)
		if done == len(out) {
			return
		}
		group := out[done : done+GroupSize]
		for i, word := range group {
			group[i] = z.draw(math.Float64bits(word))
		}
		out = out[done+GroupSize:]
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
// With no call in it, its loop stays in registers.
//
//go:noinline
func drawQuickly(state xoshiro, z *ziggurat, out []float64, next int) (xoshiro, int) {
	for ; uint(next) < uint(len(out)); next += GroupSize {
		x, inside := z.try(state.word())
		out[next] = x
		if !inside {
			break
		}
		state = state.stepped()
	}
	return state, next
}

// xoshiro is the state of one lane.
type xoshiro struct{ a, b, c, d uint64 }

func (s xoshiro) word() uint64 { return s.a + s.d }

func (s xoshiro) stepped() xoshiro {
	c, d := s.c^s.a, s.d^s.b
	return xoshiro{s.a ^ d, s.b ^ c, c ^ s.b<<17, bits.RotateLeft64(d, 45)}
}

// splitmix stretches one word into many (Steele, Lea and Flood, 2014).
type splitmix uint64

func (s *splitmix) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	x := uint64(*s)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// uniform draws strictly between 0 and 1.
func (s *splitmix) uniform() float64 { return float64(int64(s.next()>>11|1)) * 0x1p-53 }
