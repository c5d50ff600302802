// Package rng gives every replicate its own random stream, and draws the laws that the samplers need.
//
// A [Key] is a hash of the seed, a population and a purpose. The stream of replicate r is a PCG generator (O'Neill,
// 2014) seeded from the key and r. So any replicate can be drawn alone, on any worker, and gives the same numbers.
package rng

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"golang.org/x/exp/rand" //nolint:staticcheck // Frozen upstream, so its PCG gives the same stream in every release.
)

// Version is the newest stream version. It rises whenever a seed stops giving the same rows,
// and a scenario's stream key then keeps the earlier ones available.
const Version = 2

// Key names a family of streams, one for each replicate.
type Key struct{ high, low uint64 }

// NewKey derives the key for one purpose in one population.
// The text opens with 1 under every stream version, since versions differ only in how rows are drawn.
func NewKey(seed uint64, population, purpose string) Key {
	sum := sha256.Sum256(fmt.Appendf(nil, "1 %d %q %q", seed, population, purpose))
	return Key{binary.BigEndian.Uint64(sum[:]), binary.BigEndian.Uint64(sum[8:])}
}

// Stream is one replicate's random numbers. Call Seek before drawing.
type Stream struct{ source rand.PCGSource }

// Seek starts the stream of a replicate. It sets all 128 bits of state, since nearby PCG seeds give related streams.
func (s *Stream) Seek(key Key, replicate int64) {
	step := uint64(replicate) * Golden
	var state [16]byte
	binary.BigEndian.PutUint64(state[:], Scramble(key.high+step))
	binary.BigEndian.PutUint64(state[8:], Scramble(key.low+step))
	s.restore(&state)
}

// restore is kept apart, since inlined it would read the state back a byte at a time.
//
//go:noinline
func (s *Stream) restore(state *[16]byte) {
	_ = s.source.UnmarshalBinary(state[:]) // It fails only on fewer than 16 bytes.
}

// Uint64 draws 64 random bits.
func (s *Stream) Uint64() uint64 { return s.source.Uint64() }

// Float64 draws from the uniform law, strictly between 0 and 1.
func (s *Stream) Float64() float64 { return unit(s.source.Uint64()) }

// unit turns the top 53 bits into an odd multiple of 2⁻⁵³, which is never 0 or 1.
func unit(bits uint64) float64 { return float64(int64(bits>>11|1)) * 0x1p-53 }

// Lazy follows a replicate counter and seeds itself at a replicate's first draw,
// so a statistic that draws nothing pays nothing.
type Lazy struct {
	stream    Stream
	key       Key
	replicate *int64
	seededFor int64
}

// NewLazy returns a stream that belongs to whichever replicate the counter names.
func NewLazy(key Key, replicate *int64) *Lazy {
	return &Lazy{key: key, replicate: replicate, seededFor: -1}
}

// seek is apart so that current can be inlined.
func (l *Lazy) seek() {
	l.seededFor = *l.replicate
	l.stream.Seek(l.key, l.seededFor)
}

func (l *Lazy) current() *Stream {
	if l.seededFor != *l.replicate {
		l.seek()
	}
	return &l.stream
}

// Float64 is [Stream.Float64].
func (l *Lazy) Float64() float64 { return l.current().Float64() }

// NormFloat64 is [Stream.NormFloat64].
func (l *Lazy) NormFloat64() float64 { return l.current().NormFloat64() }

// ChiSquared is [Stream.ChiSquared].
func (l *Lazy) ChiSquared(df int) float64 { return l.current().ChiSquared(df) }
