package measure

import (
	"math"
	"slices"
	"sync"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/numeric/column"
	"example.com/imputesim/internal/numeric/kernel"
	"example.com/imputesim/internal/numeric/student"
)

// Batch is some defined replicates of one statistic at one level, as columns in the tally's unit.
type Batch struct {
	Effect               float64   // μ_1 − μ_2.
	Difference, Variance []float64 // NaN where a test with its own p gave none.
	HalfWidth            []float64 // t_crit·√V, or NaN for a test with its own p.
	Rejected             []int     // The places of the replicates that reject.
	OwnP                 bool      // Some replicate has a p of its own.
}

// batchSize is enough replicates that a call for each measure costs little, and few enough to stay in cache.
const batchSize = 128

// Scorer tallies one statistic's outcomes over a block of replicates. It lets them wait until a batch is full,
// and then works down the batch's columns, which is much faster than taking each replicate alone.
type Scorer struct {
	// KeepLogP makes [Scorer.Add] count each p-value in the tally's histogram. That costs more than all the rest.
	KeepLogP bool

	tests []*student.Test
	sums  Sums
	tally Statistic
	batch Batch

	waiting                  int // The replicates in the columns below.
	difference, variance, df [batchSize]float64
	ownP                     [batchSize]float64 // Read only where df is NaN.
	se, halfWidth            [batchSize]float64
	rejected                 [batchSize]int
}

// NewScorer returns a scorer for the levels of some tests. effect is μ_1 − μ_2 in the outcomes' unit.
func NewScorer(tests []*student.Test, effect float64) *Scorer {
	s := scorers.Get().(*Scorer)
	*s = Scorer{tests: tests, tally: NewStatistic(len(tests)), batch: Batch{Effect: effect}}
	return s
}

// Release gives up the scorer's memory to the next [NewScorer]. In a grid of short cells, the scorers' columns would
// otherwise be most of the garbage.
func (s *Scorer) Release() { scorers.Put(s) }

var scorers = sync.Pool{New: func() any { return new(Scorer) }}

// Add takes in an outcome, unless it is undefined.
func (s *Scorer) Add(outcome estimator.Outcome) {
	if !outcome.Defined() {
		return
	}
	if s.KeepLogP {
		s.tally.LogP.Add(outcome.P())
	}
	i, result := s.waiting, outcome.Result()
	s.difference[i], s.variance[i], s.df[i] = result.Difference, result.Variance, result.DF
	if outcome.HasOwnP() {
		s.df[i], s.ownP[i], s.batch.OwnP = math.NaN(), outcome.P(), true
	}
	if s.waiting++; s.waiting == batchSize {
		s.flush()
	}
}

// AddResults is a faster [Scorer.Add] for several results of a t-test. It keeps no p-values.
func (s *Scorer) AddResults(results []estimator.Result) {
	for len(results) > 0 {
		some, next := results[:min(len(results), batchSize-s.waiting)], uint(s.waiting)
		for _, result := range some { // With no call in it, this loop stays in registers.
			if result.Defined() {
				i := next % batchSize // This spares a check of the bounds.
				s.difference[i], s.variance[i], s.df[i] = result.Difference, result.Variance, result.DF
				next++
			}
		}
		if s.waiting, results = int(next), results[len(some):]; s.waiting == batchSize {
			s.flush()
		}
	}
}

// flush hands the waiting replicates to each measure, at each level.
func (s *Scorer) flush() {
	b, n := &s.batch, s.waiting
	b.Difference, b.Variance, b.HalfWidth = s.difference[:n], s.variance[:n], s.halfWidth[:n]
	s.sums.AddAll(b.Difference, b.Variance)
	kernel.Roots(s.se[:n], b.Variance)
	oneDF := !slices.ContainsFunc(s.df[:n], func(df float64) bool { return df != s.df[0] })
	for level, test := range s.tests {
		b.Rejected = s.decide(test, oneDF)
		s.tally.Rejections[level] += int64(len(b.Rejected))
		means := s.tally.Means[level*len(Tallied):]
		for i, m := range Tallied {
			means[i] = means[i].plus(m.Tally(b))
		}
	}
	s.waiting, b.OwnP = 0, false
}

// decide sets the batch's intervals at one level, and returns the replicates that reject.
func (s *Scorer) decide(test *student.Test, oneDF bool) []int {
	near := uint(0)
	if oneDF { // As most statistics have throughout.
		critical := test.Critical(s.df[0])
		for i, se := range s.se[:s.waiting] {
			near = s.setInterval(i, critical*se, near)
		}
	} else {
		test.Criticals(s.halfWidth[:], s.df[:s.waiting])
		for i, se := range s.se[:s.waiting] {
			near = s.setInterval(i, s.halfWidth[i]*se, near)
		}
	}
	rejected := s.rejected[:0]
	for _, i := range s.rejected[:near] {
		if test.Rejects(s.difference[i], s.halfWidth[i], s.se[i], s.df[i]) {
			rejected = append(rejected, i)
		}
	}
	for i := 0; s.batch.OwnP && i < s.waiting; i++ {
		if math.IsNaN(s.df[i]) && s.ownP[i] <= test.Level {
			rejected = append(rejected, i)
		}
	}
	return rejected
}

// setInterval stores replicate i's half-width. s.rejected[:listed] holds the candidates so far, which [Scorer.decide]
// then tests exactly. If i rejects or nearly does, it joins them. The result is their new count. There is no branch
// here, since a processor can't predict which replicates reject.
func (s *Scorer) setInterval(i int, halfWidth float64, listed uint) uint {
	s.halfWidth[i], s.rejected[listed%batchSize] = halfWidth, i
	return listed + uint(column.OneIf(math.Abs(s.difference[i]) >= (1-student.TooNear)*halfWidth))
}

// Decisions gives each outcome's decision at a test's level: 1 if it rejects, 0 if not, and NaN if it is undefined.
func Decisions(test *student.Test, outcomes []estimator.Outcome) []float64 {
	decisions := make([]float64, len(outcomes))
	for i, outcome := range outcomes {
		switch r := outcome.Result(); {
		case !outcome.Defined():
			decisions[i] = math.NaN()
		case outcome.HasOwnP():
			decisions[i] = float64(column.OneIf(outcome.P() <= test.Level))
		default:
			se := math.Sqrt(r.Variance)
			decisions[i] = float64(column.OneIf(test.Rejects(r.Difference, test.Critical(r.DF)*se, se, r.DF)))
		}
	}
	return decisions
}

// Take returns the tally so far, and starts a new one.
func (s *Scorer) Take() Statistic {
	if s.waiting > 0 {
		s.flush()
	}
	tally := s.tally
	tally.Moments = s.sums.Moments()
	s.sums, s.tally = Sums{}, NewStatistic(len(s.tests))
	return tally
}
