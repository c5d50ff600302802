package pipeline

import (
	"context"
	"math"

	"example.com/imputesim/internal/numeric/column"
)

const (
	// Enough is a [Shuffling.Most] that sets no cap: a feature gets as many shuffles as the selection needs.
	Enough = math.MaxInt
	// LargeClass is the number of values in each class past which a t needs no shuffle to vouch for it.
	LargeClass = 5000

	firstRound = 999
	growth     = 4 // Of the shuffles, from one round to the next.
	// margin is how many times smaller than the threshold of selection the least p of the shuffles must be.
	margin = 20
)

// Shuffled is one tested feature in a [Shuffling].
type Shuffled struct {
	Key      string // It keys the feature's random streams, so that the order of the columns doesn't matter.
	TwoPhase bool   // Its t is two_phase's, and not Welch's.
	Large    bool   // Its classes, or its P, are so large that it needs no shuffle, and keeps its P.
	T, P     float64

	// [Shuffling.Run] sets the rest.
	PPermutation, QPermutation float64
	Hits, Shuffles             int
	Exact                      bool // Every deal was tried once, so no seed matters.
}

// Shuffling checks the t-tests of a table's features against shuffles of its rows. Real features are skewed and real
// classes unequal, and there a t is liberal in the far tail, just where features are selected. The shuffles are exact
// where the classes are alike, and the t covers unequal variances, so a feature gets the larger of the two p-values.
type Shuffling struct {
	Level float64
	Most  int // The most shuffles of one feature.
	Seed  uint64

	// In Helpers and Values, the first Size1 rows are class 1.
	Size1   int
	Helpers [][]float64
	// Values appends a feature's values to into, with NaN in its gaps.
	Values func(feature int, into []float64) []float64

	// Each, if set, runs tasks 0 to n − 1 side by side. Otherwise they run in turn.
	Each func(ctx context.Context, n int, task func(ctx context.Context, i int) error) error
	// Progress, if set, hears of shares of the work that add up to at most 1. Each's tasks call it.
	Progress func(share float64)

	p, q     []float64
	adjuster Adjuster
	running  []int
}

// Run gives each feature its PPermutation and QPermutation, and returns the most shuffles that any could have had.
//
// A feature with at most 10,000 deals, and no more than Most, gets each of them once. For the others it works in
// rounds. A feature leaves at its 50th hit (Besag and Clifford, 1991). The rest go on until the least p that they could
// have is well under the threshold of selection, which moves as the shuffles change the selection. Each round of each
// feature has its own random stream, so the number of workers doesn't matter.
func (s *Shuffling) Run(ctx context.Context, features []Shuffled) (most int, err error) {
	for i := range features {
		f := &features[i]
		f.PPermutation, f.Hits, f.Shuffles, f.Exact = f.P, 0, 0, false
	}
	s.adjust(features)
	left := 1.0 // The share of the progress that is still to be reported.
	for s.findRunning(features) && most < min(s.Needed(features), s.Most) {
		goal := min(s.Needed(features), s.Most)
		target := min(max(growth*most, firstRound), goal)
		roundsLeft := 1 + math.Ceil(math.Log(float64(goal)/float64(target))/math.Log(growth))
		share := left / roundsLeft
		if err := s.round(ctx, features, target, share); err != nil {
			return most, err
		}
		most, left = target, left-share
		s.adjust(features)
	}
	return most, nil
}

// findRunning lists the features that more shuffles could change, and reports whether there is any.
func (s *Shuffling) findRunning(features []Shuffled) bool {
	s.running = s.running[:0]
	for i := range features {
		if !features[i].Large && !features[i].Done() {
			s.running = append(s.running, i)
		}
	}
	return len(s.running) > 0
}

func (s *Shuffling) adjust(features []Shuffled) {
	s.p, s.q = column.Resize(s.p, len(features)), column.Resize(s.q, len(features))
	for i := range features {
		s.p[i] = features[i].PPermutation
	}
	s.adjuster.Adjust(s.q, s.p)
	for i := range features {
		features[i].QPermutation = s.q[i]
	}
}

// threshold is the largest p that Benjamini and Hochberg's rule can select at present: Level·k/m, where k of the m
// features are selected by QPermutation. With none selected, k is taken as 1, which is what a first would need.
func (s *Shuffling) threshold(features []Shuffled) float64 {
	selected := 0
	for _, f := range features {
		selected += column.OneIf(Selects(f.QPermutation, s.Level))
	}
	return s.Level * float64(max(selected, 1)) / float64(len(features))
}

// Needed is the number of shuffles B that the selection calls for. The least p that they can give is 1/(B + 1), so
// B = [margin]/[Shuffling.threshold] keeps their coarseness from deciding the selection. It is at least [firstRound].
func (s *Shuffling) Needed(features []Shuffled) int {
	const never = 1e15 // Keeps an absurd level within an int.
	return max(int(min(margin/s.threshold(features), never)), firstRound)
}

// round takes each running feature on to target shuffles in all, and reports share as its progress.
func (s *Shuffling) round(ctx context.Context, features []Shuffled, target int, share float64) error {
	task := func(ctx context.Context, i int) error {
		d := dealers.Get().(*dealer)
		defer dealers.Put(d)
		d.values = s.Values(s.running[i], d.values[:0])
		return d.shuffle(ctx, s, &features[s.running[i]], target, share/float64(len(s.running)))
	}
	if s.Each != nil {
		return s.Each(ctx, len(s.running), task)
	}
	for i := range s.running {
		if err := task(ctx, i); err != nil {
			return err
		}
	}
	return nil
}
