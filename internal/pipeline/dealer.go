package pipeline

import (
	"context"
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"
	"sync"

	"example.com/imputesim/internal/numeric/shuffle"
)

// mostEnumerated is the number of deals up to which a feature is given them all, in place of random ones.
const mostEnumerated = 10_000

// Done reports whether more shuffles would tell no more of the feature.
func (f *Shuffled) Done() bool { return f.Exact || f.Hits >= shuffle.EnoughHits }

// LeastP is the p that shuffles give to the most extreme feature with these counts in each class: the share of the
// deals that repeat it or mirror it. Only two_phase deals the gaps too.
func LeastP(observed, missing [2]int, twoPhase bool) float64 {
	if !twoPhase {
		missing = [2]int{}
	}
	if observed[0] == observed[1] && missing[0] == missing[1] {
		return 2 / shuffle.Deals(observed, missing)
	}
	return 1 / shuffle.Deals(observed, missing)
}

// dealer is the memory in which one feature is shuffled.
type dealer struct {
	values []float64
	test   shuffle.Test
}

var dealers = sync.Pool{New: func() any { return new(dealer) }}

// shuffle takes the feature whose values the dealer holds on to target shuffles, and reports share as its progress.
func (d *dealer) shuffle(ctx context.Context, s *Shuffling, f *Shuffled, target int, share float64) error {
	seed := roundSeed(s.Seed, f)
	if f.TwoPhase {
		d.test.Start(d.values, s.Helpers, s.Size1, f.T*f.T, seed, (*shuffle.Deal).UsableTwoPhase)
	} else {
		size1 := int(momentsOf(d.values[:s.Size1]).count)
		d.test.StartWelch(slices.DeleteFunc(d.values, math.IsNaN), size1, f.T*f.T, seed)
	}
	d.test.Hits, d.test.Shuffles = f.Hits, f.Shuffles
	steps := 16 // Reports for each feature, so that the bar moves while the last few run.
	run := func(step int) error { return d.test.Run(ctx, f.Shuffles+(target-f.Shuffles)*step/steps) }
	if f.Exact = d.test.Deals() <= float64(min(mostEnumerated, s.Most)); f.Exact {
		steps, run = 1, func(int) error { return d.test.Enumerate(ctx) }
	}
	for step := 1; step <= steps; step++ {
		if err := run(step); err != nil {
			return err
		}
		if s.Progress != nil {
			s.Progress(share / float64(steps))
		}
	}
	f.Hits, f.Shuffles, f.PPermutation = d.test.Hits, d.test.Shuffles, max(f.P, d.test.P())
	return nil
}

// roundSeed seeds a feature's next round. The shuffles so far are part of it, so that no round repeats another's.
func roundSeed(seed uint64, f *Shuffled) uint64 {
	var numbers [16]byte
	binary.BigEndian.PutUint64(numbers[:], seed)
	binary.BigEndian.PutUint64(numbers[8:], uint64(f.Shuffles))
	hash := fnv.New64a()
	_, _ = hash.Write(numbers[:]) // A hash takes every write.
	_, _ = hash.Write([]byte(f.Key))
	return hash.Sum64()
}
