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

// mostEnumerated is the most deals for which a feature's test tries every one, in place of random ones. A deal is one
// way to assign the rows to the two classes.
const mostEnumerated = 10_000

// Done reports whether the feature needs no more shuffles: every deal was tried, or it has had enough hits. A hit is a
// shuffle whose t² is at least the data's, or is undefined.
func (f *Shuffled) Done() bool { return f.Exact || f.Hits >= shuffle.EnoughHits }

// LeastP is the smallest exact permutation p for a feature with these counts of observed and missing rows in each
// class. It is 1/deals, or 2/deals if the classes' counts are equal, since swapping the classes then gives the same t².
// missing counts only with twoPhase, as Welch's test shuffles the observed rows alone.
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

// shuffle continues the test of f, whose values are in d.values, until it has had target shuffles in all or is done. If
// its deals are few, it tries them all instead. It updates f, and reports a total of share to s.Progress.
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
