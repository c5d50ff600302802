package measure

import (
	"math"
	"sync"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/method/student"
	"example.com/imputesim/internal/source/kernel"
)

// Batch is some defined replicates of one statistic at one level, as columns in the tally's unit.
type Batch struct {
	Effect               float64   // μ_1 − μ_2.
	Difference, Variance []float64 // NaN where a test with its own p gave none.
	HalfWidth            []float64 // t_crit·√V, or NaN for a test with its own p.
	Rejected             []int     // The places of the replicates that reject, in order.
	OwnP                 bool      // Some replicate has a p of its own.
}

// Mean holds the sums that give a mean and its error.
type Mean struct{ Sum, Squares float64 }

// With is the sums with one more value.
func (m Mean) With(x float64) Mean { return Mean{m.Sum + x, m.Squares + x*x} }

func (m Mean) plus(other Mean) Mean { return Mean{m.Sum + other.Sum, m.Squares + other.Squares} }

// shareOf is the sums of so many ones among zeros.
func shareOf(events int) Mean { return Mean{float64(events), float64(events)} }

func (m Mean) estimate(count int64, scale Scale) Estimate {
	n := float64(count)
	mean := m.Sum / n
	if scale == Share { // The binomial error, as for the rejection rate.
		return Estimate{mean, math.Sqrt(mean * (1 - mean) / n)}
	}
	return Estimate{mean, math.Sqrt(max(m.Squares-m.Sum*mean, 0) / ((n - 1) * n))}
}

// oneIf spares a loop a branch that no CPU could predict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// batchSize is enough replicates that a call for each measure costs little, and few enough to stay in cache.
const batchSize = 128

// Scorer tallies one statistic's outcomes over a block of replicates.
type Scorer struct {
	tests []*student.Test
	sums  Sums
	tally Statistic
	batch Batch

	waiting  int
	sharedDF float64 // The df of every waiting replicate, or NaN. Most statistics have one df throughout.
	*columns
}

// columns hold the replicates that wait for a batch to fill.
type columns struct {
	difference, variance, df [batchSize]float64
	ownP                     [batchSize]float64 // Read only where df is NaN.
	se, halfWidth            [batchSize]float64
	rejected                 [batchSize]int
}

// spareColumns saves allocating them for each block, which may have only a few replicates.
var spareColumns = sync.Pool{New: func() any { return new(columns) }}

// NewScorer returns a scorer for the levels of some tests. effect is μ_1 − μ_2 in the outcomes' unit.
func NewScorer(tests []*student.Test, effect float64) *Scorer {
	return &Scorer{tests: tests, tally: NewStatistic(len(tests)), batch: Batch{Effect: effect}}
}

// AddResults takes in those of a t-test's results that are defined.
func (s *Scorer) AddResults(results []estimator.Result) {
	for len(results) > 0 {
		s.AddResult(results[0])
		results = results[1+s.addAlike(results[1:]):]
	}
}

// addAlike takes in results for as long as they are defined, share the batch's df and fit in it.
// It returns how many it took. With no call in it, its loop stays in registers.
func (s *Scorer) addAlike(results []estimator.Result) (taken int) {
	if s.waiting == 0 {
		return 0
	}
	df, difference, variance := s.sharedDF, s.difference[s.waiting:], s.variance[s.waiting:]
	for _, result := range results[:min(len(results), len(difference))] {
		if result.DF != df || !result.Defined() {
			break
		}
		difference[taken], variance[taken] = result.Difference, result.Variance
		taken++
	}
	s.waiting += taken
	return taken
}

// AddResult takes in a t-test's result, unless it is undefined.
func (s *Scorer) AddResult(result estimator.Result) {
	if result.Defined() {
		s.add(result.Difference, result.Variance, result.DF)
	}
}

// Add takes in an outcome, unless it is undefined.
func (s *Scorer) Add(outcome estimator.Outcome) {
	result := outcome.Result()
	switch {
	case !outcome.HasOwnP():
		s.AddResult(result)
	case outcome.Defined():
		s.add(result.Difference, result.Variance, math.NaN())
		s.ownP[s.waiting-1], s.batch.OwnP = outcome.P(), true
	}
}

func (s *Scorer) add(difference, variance, df float64) {
	if s.waiting == batchSize {
		s.flush()
	}
	if s.columns == nil {
		s.columns = spareColumns.Get().(*columns)
	}
	switch {
	case s.waiting == 0:
		s.sharedDF = df
	case df != s.sharedDF && !math.IsNaN(s.sharedDF): // The first df that differs.
		for i := range s.waiting {
			s.df[i] = s.sharedDF
		}
		s.sharedDF = math.NaN()
	}
	s.difference[s.waiting], s.variance[s.waiting], s.df[s.waiting] = difference, variance, df
	s.waiting++
}

// flush hands the waiting replicates to each measure, at each level.
func (s *Scorer) flush() {
	b, n := &s.batch, s.waiting
	b.Difference, b.Variance, b.HalfWidth = s.difference[:n], s.variance[:n], s.halfWidth[:n]
	s.sums.AddAll(b.Difference, b.Variance)
	kernel.Roots(s.se[:n], b.Variance)
	for level, test := range s.tests {
		if math.IsNaN(s.sharedDF) {
			b.Rejected = s.decideEach(test)
		} else {
			b.Rejected = s.decideAll(test)
		}
		s.tally.Rejections[level] += int64(len(b.Rejected))
		means := s.tally.Means[level*len(Tallied):]
		for i, m := range Tallied {
			means[i] = means[i].plus(m.Tally(b))
		}
	}
	s.waiting, b.OwnP = 0, false
}

// decideEach sets the batch's intervals at one level, and returns the replicates that reject.
func (s *Scorer) decideEach(test *student.Test) []int {
	count := 0
	for i, df := range s.df[:s.waiting] {
		s.rejected[count] = i
		if math.IsNaN(df) {
			s.halfWidth[i] = math.NaN()
			count += oneIf(s.ownP[i] <= test.Level)
			continue
		}
		critical := test.Critical(df)
		s.halfWidth[i] = critical * s.se[i]
		count += oneIf(test.Rejects(s.difference[i], s.se[i], df, critical))
	}
	return s.rejected[:count]
}

// decideAll is decideEach for a shared df. It puts to the test only the replicates that come near rejecting.
func (s *Scorer) decideAll(test *student.Test) []int {
	const nearly = 1 - student.TooNear
	c, critical := s.columns, test.Critical(s.sharedDF)
	candidates := uint(0)
	for i, se := range c.se[:s.waiting] {
		half := critical * se
		c.halfWidth[i], c.rejected[candidates%batchSize] = half, i
		candidates += uint(oneIf(math.Abs(c.difference[i]) >= nearly*half))
	}
	rejected := c.rejected[:0]
	for _, i := range c.rejected[:candidates] {
		if test.Rejects(c.difference[i], c.se[i], s.sharedDF, critical) {
			rejected = append(rejected, i)
		}
	}
	return rejected
}

// Take returns the tally so far, and starts a new one.
func (s *Scorer) Take() Statistic {
	if s.waiting > 0 {
		s.flush()
		spareColumns.Put(s.columns)
		s.columns = nil
	}
	tally := s.tally
	tally.Moments = s.sums.Moments()
	s.sums, s.tally = Sums{}, NewStatistic(len(s.tests))
	return tally
}
