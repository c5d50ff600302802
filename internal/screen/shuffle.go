package screen

import (
	"cmp"
	"context"
	"encoding/binary"
	"hash/fnv"
	"math"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/numeric/shuffle"
	"example.com/imputesim/internal/screen/scan"
)

// Enough stands for as many shuffles as q_permutation needs.
const Enough = math.MaxInt

const (
	firstRound = 999
	growth     = 4 // Of the shuffles from one round to the next.
	// margin is how far under the threshold of selection the least p that the shuffles allow must be.
	margin = 20
	// mostAtOnce bounds the numbers in the copies of features that workers beyond the first hold.
	mostAtOnce = 4_000_000
)

// shuffling is how far a ranking's shuffles went.
type shuffling struct {
	asked, done bool // They are asked for but not done where the values were too many to hold.
	most        int  // The most that any feature could have had.
}

// Shuffle gives every tested feature a p_permutation and a q_permutation, from at most so many shuffles.
//
// It works in rounds. A feature leaves at its 50th hit, and those that are still running go on until the least p
// that they could have is well under the threshold of selection, which rises as features are selected. Each round of
// each feature has a stream of its own, keyed by the feature's name, so neither workers nor column order matter.
// The pool's Progress, which must be safe for concurrent use, hears of shares that add up to at most 1.
func (r *Ranking) Shuffle(ctx context.Context, pool engine.Pool, most int, seed uint64) error {
	running := slices.DeleteFunc(slices.Clone(r.tested), (*Feature).IsLarge)
	r.shuffling.asked = most > 0
	if most == 0 || slices.ContainsFunc(running, func(f *Feature) bool { return !f.IsHeld() }) {
		return nil
	}
	for _, f := range r.tested {
		f.PPermutation = f.P
	}
	r.shuffling.done = true
	r.adjustShuffled()
	if len(running) == 0 {
		return nil
	}

	d := newDealer(r.Table, pool, seed)
	left, needed := 1.0, r.shufflesNeeded() // As q stands now, which selects the most that there can be.
	for len(running) > 0 && r.shuffling.most < min(needed, most) {
		target := min(max(growth*r.shuffling.most, firstRound), needed, most)
		roundsLeft := 1 + math.Ceil(math.Log(float64(min(needed, most))/float64(target))/math.Log(growth))
		share := left / roundsLeft
		if err := d.round(ctx, running, target, share); err != nil {
			return err
		}
		r.shuffling.most, left = target, left-share
		running = slices.DeleteFunc(running, (*Feature).hasEnoughHits)
		r.adjustShuffled()
		needed = r.shufflesNeeded()
	}
	return nil
}

func (r *Ranking) adjustShuffled() {
	adjust(r.tested, func(f *Feature) (float64, *float64) { return f.PPermutation, &f.QPermutation })
}

// threshold is the p under which Benjamini and Hochberg's rule selects, or would select a first feature.
func (r *Ranking) threshold() float64 {
	return r.Level * float64(max(count(r.tested, r.Selects), 1)) / float64(len(r.tested))
}

func (r *Ranking) shufflesNeeded() int {
	const never = 1e15 // Keeps an absurd level within an int.
	return max(int(min(margin/r.threshold(), never)), firstRound)
}

func (f *Feature) hasEnoughHits() bool { return (&shuffle.Test{Hits: f.hits}).Done() }

// leastP is the p that shuffles give to the most extreme table: the share of deals that repeat it or mirror it.
func (f *Feature) leastP() float64 {
	one, two := &f.Classes[0], &f.Classes[1]
	logDeals := combin.LogGeneralizedBinomial(float64(f.Observed()), float64(one.Observed()))
	mirrors := one.Observed() == two.Observed()
	if f.TwoPhase {
		logDeals += combin.LogGeneralizedBinomial(float64(one.Missing()+two.Missing()), float64(one.Missing()))
		mirrors = mirrors && one.Missing() == two.Missing()
	}
	if mirrors {
		logDeals -= math.Ln2
	}
	return math.Exp(-logDeals)
}

// dealer runs rounds of shuffles.
type dealer struct {
	pool    engine.Pool
	seed    uint64
	rows    []int32     // The table's rows, class 1 first.
	size1   int         // Of class 1.
	helpers [][]float64 // Their columns, in the order of rows.
	hands   chan *hand  // One for each worker.
}

// hand is one worker's memory.
type hand struct {
	test      shuffle.Test
	values    []float64
	selection fit.Selection
	reduced   fit.Sealed
}

func newDealer(t *scan.Table, pool engine.Pool, seed uint64) *dealer {
	rows := len(t.ClassOf)
	eachWorker := rows * scan.CopiesInShuffle * (max(t.HelperWidth(), 1) + 1)
	pool.Workers = min(cmp.Or(pool.Workers, runtime.GOMAXPROCS(0)), 1+mostAtOnce/eachWorker)
	d := &dealer{pool: pool, seed: seed, size1: t.Sizes[0], hands: make(chan *hand, pool.Workers)}
	for range pool.Workers {
		d.hands <- &hand{values: make([]float64, 0, rows)}
	}
	d.rows = make([]int32, 0, rows)
	for class := range uint8(2) {
		for row, of := range t.ClassOf {
			if of == class {
				d.rows = append(d.rows, int32(row))
			}
		}
	}
	for range t.HelperWidth() {
		d.helpers = append(d.helpers, make([]float64, rows))
	}
	var values []float64
	for i, row := range d.rows {
		values = t.AppendHelpers(values[:0], int(row))
		for column, x := range values {
			d.helpers[column][i] = x
		}
	}
	return d
}

// round takes each feature on to so many shuffles in all, and reports that share of the progress.
func (d *dealer) round(ctx context.Context, features []*Feature, target int, share float64) error {
	const steps = 16 // Reports for each feature, so that the bar moves while the last few run.
	return d.pool.Run(ctx, func(yield func(engine.Task) bool) {
		for _, f := range features {
			task := func(ctx context.Context) (func() error, error) {
				h := <-d.hands
				defer func() { d.hands <- h }()
				d.start(h, f)
				for step := 1; step <= steps; step++ {
					if err := h.test.Run(ctx, f.shuffles+(target-f.shuffles)*step/steps); err != nil {
						return nil, err
					}
					d.pool.Report(share / float64(steps*len(features)))
				}
				f.hits, f.shuffles, f.PPermutation = h.test.Hits, h.test.Shuffles, max(f.P, h.test.P())
				return func() error { return nil }, nil
			}
			if !yield(task) {
				return
			}
		}
	})
}

// start sets a hand's test to go on from where the feature's last round left it.
func (d *dealer) start(h *hand, f *Feature) {
	h.values = h.values[:0]
	for _, row := range d.rows {
		if x := f.Value(int(row)); f.TwoPhase || !math.IsNaN(x) {
			h.values = append(h.values, f.Scale(x))
		}
	}
	key := fnv.New64a()
	_ = binary.Write(key, binary.BigEndian, [2]uint64{d.seed, uint64(f.shuffles)}) // A hash takes every write.
	_, _ = key.Write([]byte(f.Key))
	if f.TwoPhase {
		h.test.Reset(h.values, d.helpers, d.size1, f.T*f.T, key.Sum64(), h.twoPhaseSquared)
	} else {
		h.test.Reset(h.values, nil, f.Classes[0].Observed(), f.T*f.T, key.Sum64(), welchSquared)
	}
	h.test.Hits, h.test.Shuffles = f.hits, f.shuffles
}

var welch, twoPhase = estimator.Welch(), estimator.TwoPhase()

func squared(statistic estimator.Statistic, sample *fit.Sealed) float64 {
	t := statistic.Test((*estimator.Sample)(sample), nil).T()
	return t * t
}

func welchSquared(sample *fit.Sealed) float64 { return squared(welch, sample) }

// twoPhaseSquared treats a shuffle as the data were treated: helpers that can't be fitted in it are left out. Were
// such a shuffle counted as undefined, and so as a hit, one rare level would keep every feature from being selected.
func (h *hand) twoPhaseSquared(sample *fit.Sealed) float64 {
	if t2 := squared(twoPhase, sample); !math.IsNaN(t2) {
		return t2
	}
	if all := sample.Data().Wide; all != nil {
		if usable := h.selection.Of(all); usable.Helpers() > 0 {
			setMoments(&h.reduced, usable)
			return squared(twoPhase, &h.reduced)
		}
	}
	return welchSquared(sample)
}
