package screen

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/pipeline"
)

// shuffling is how far a ranking's shuffles went.
type shuffling struct {
	asked, done bool // They are asked for but not done where the values were too many to hold.
	// most is the most shuffles that any feature could have had, and needed is how many the selection called for.
	most, needed int
}

// Shuffle gives every tested feature a p_permutation and a q_permutation, from at most most shuffles each.
// The pool's Progress, which must be safe for concurrent use, hears of shares that add up to at most 1.
func (r *Ranking) Shuffle(ctx context.Context, pool engine.Pool, most int, seed uint64) (err error) {
	r.shuffling.asked = most > 0
	lacksValues := func(f *Feature) bool { return !f.Large && !r.Held.Holds(f.Feature) }
	if most == 0 || slices.ContainsFunc(r.tested, lacksValues) {
		return nil
	}
	pool.Workers = min(cmp.Or(pool.Workers, runtime.GOMAXPROCS(0)), r.ShufflesAtOnce())
	rows := r.Held.RowsByClass()
	s := pipeline.Shuffling{
		Level: r.Level, Most: most, Seed: seed, Size1: r.Sizes[0], Helpers: r.HelperColumns(rows),
		Values: func(feature int, into []float64) []float64 {
			f, into := r.tested[feature], slices.Grow(into, len(rows))
			for _, row := range rows {
				into = append(into, f.Scale(r.Held.Value(f.Feature, int(row))))
			}
			return into
		},
		Each: func(ctx context.Context, n int, task func(context.Context, int) error) error {
			do := func(ctx context.Context, i int) (struct{}, error) { return struct{}{}, task(ctx, i) }
			return engine.Map(ctx, pool, n, do, func(int, struct{}) error { return nil })
		},
		Progress: pool.Progress,
	}
	shuffled := make([]pipeline.Shuffled, len(r.tested))
	for i, f := range r.tested {
		shuffled[i] = f.Shuffled
	}
	if most, err = s.Run(ctx, shuffled); err != nil {
		return err
	}
	for i, f := range r.tested {
		f.Shuffled = shuffled[i]
	}
	r.shuffling = shuffling{true, true, most, s.Needed(shuffled)}
	return nil
}

// selectsByShuffles reports whether shuffles have checked the selection, as screening's own or as the chosen test's.
func (r *Ranking) selectsByShuffles() bool {
	return r.shuffling.done || r.pipeline != nil && r.pipeline.Test.Name == "welch_permutation"
}

// threshold is the p up to which features are selected, or a first one would be.
func (r *Ranking) threshold() float64 {
	return r.Level * float64(max(count(r.tested, r.Selects), 1)) / float64(len(r.tested))
}

// leastP is the least p that shuffles could give the feature.
func (f *Feature) leastP() float64 {
	one, two := &f.Classes[0], &f.Classes[1]
	return pipeline.LeastP([2]int{one.Observed, two.Observed}, [2]int{one.Missing, two.Missing}, f.TwoPhase)
}
