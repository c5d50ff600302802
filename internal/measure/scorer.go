package measure

import (
	"math"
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
	Rejected             []int     // The places of the replicates that reject, in order.
	OwnP                 bool      // Some replicate has a p of its own.
}

// Mean holds the sums that give a mean and its error.
type Mean struct{ Sum, Squares float64 }

// With is the sums with one more value.
func (m Mean) With(x float64) Mean { return Mean{m.Sum + x, m.Squares + x*x} }

func (m Mean) plus(other Mean) Mean { return Mean{m.Sum + other.Sum, m.Squares + other.Squares} }

// shareOf is the sums of values that are 1 for each of the events, and otherwise 0.
func shareOf(events int) Mean { return Mean{float64(events), float64(events)} }

// estimate is the mean of count values, with its error.
func (m Mean) estimate(count int64, scale Scale) Estimate {
	n := float64(count)
	mean := m.Sum / n
	if scale == Share { // The binomial error, as for the rejection rate.
		return Estimate{mean, math.Sqrt(mean * (1 - mean) / n)}
	}
	return Estimate{mean, math.Sqrt(max(m.Squares-m.Sum*mean, 0) / ((n - 1) * n))}
}

// batchSize is enough replicates that a call for each measure costs little, and few enough to stay in cache.
const batchSize = 128

// Scorer tallies one statistic's outcomes over a block of replicates. It lets them wait until a batch is full,
// and then works down the batch's columns, which is several times as fast as taking each replicate alone.
type Scorer struct {
	tests []*student.Test
	sums  Sums
	tally Statistic
	batch Batch

	waiting  int // The replicates in columns.
	*columns     // Nil between blocks.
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
		s.makeRoom()
		some := results[:min(len(results), batchSize-s.waiting)]
		s.addDefined(some)
		results = results[len(some):]
	}
}

// addDefined needs room for all the results. With no call in it, its loop stays in registers.
func (s *Scorer) addDefined(results []estimator.Result) {
	c, next := s.columns, uint(s.waiting)
	for _, result := range results {
		if result.Defined() {
			i := next % batchSize // This spares a check of the bounds.
			c.difference[i], c.variance[i], c.df[i] = result.Difference, result.Variance, result.DF
			next++
		}
	}
	s.waiting = int(next)
}

// Add takes in an outcome, unless it is undefined.
func (s *Scorer) Add(outcome estimator.Outcome) {
	if !outcome.Defined() {
		return
	}
	s.makeRoom()
	i, result := s.waiting, outcome.Result()
	s.difference[i], s.variance[i], s.df[i] = result.Difference, result.Variance, result.DF
	if outcome.HasOwnP() {
		s.df[i], s.ownP[i], s.batch.OwnP = math.NaN(), outcome.P(), true
	}
	s.waiting++
}

func (s *Scorer) makeRoom() {
	switch {
	case s.columns == nil:
		s.columns = spareColumns.Get().(*columns)
	case s.waiting == batchSize:
		s.flush()
	}
}

// flush hands the waiting replicates to each measure, at each level.
func (s *Scorer) flush() {
	b, n := &s.batch, s.waiting
	b.Difference, b.Variance, b.HalfWidth = s.difference[:n], s.variance[:n], s.halfWidth[:n]
	s.sums.AddAll(b.Difference, b.Variance)
	kernel.Roots(s.se[:n], b.Variance)
	oneDF := allEqual(s.df[:n])
	for level, test := range s.tests {
		switch {
		case b.OwnP:
			b.Rejected = s.decideEach(test)
		case oneDF:
			b.Rejected = s.decideAlike(test)
		default:
			b.Rejected = s.decideByT(test)
		}
		s.tally.Rejections[level] += int64(len(b.Rejected))
		means := s.tally.Means[level*len(Tallied):]
		for i, m := range Tallied {
			means[i] = means[i].plus(m.Tally(b))
		}
	}
	s.waiting, b.OwnP = 0, false
}

func allEqual(values []float64) bool {
	first := values[0]
	for _, value := range values {
		if value != first {
			return false
		}
	}
	return true
}

// decideEach sets the batch's intervals at one level, and returns the replicates that reject.
// It serves any batch. The two functions below give the same answers faster, in the usual cases.
func (s *Scorer) decideEach(test *student.Test) []int {
	count := 0
	for i, df := range s.df[:s.waiting] {
		s.rejected[count] = i
		if math.IsNaN(df) {
			s.halfWidth[i] = math.NaN()
			count += column.OneIf(s.ownP[i] <= test.Level)
			continue
		}
		s.halfWidth[i] = test.Critical(df) * s.se[i]
		count += column.OneIf(test.Rejects(s.difference[i], s.halfWidth[i], s.se[i], df))
	}
	return s.rejected[:count]
}

// decideByT is decideEach for a batch with no p of its own.
func (s *Scorer) decideByT(test *student.Test) []int {
	c, near := s.columns, uint(0)
	test.Criticals(c.halfWidth[:], c.df[:s.waiting])
	for i, se := range c.se[:s.waiting] {
		near = c.setInterval(i, c.halfWidth[i]*se, near)
	}
	return c.confirm(test, near)
}

// decideAlike is decideByT for a batch with one df, as most statistics have throughout.
func (s *Scorer) decideAlike(test *student.Test) []int {
	c, near, critical := s.columns, uint(0), test.Critical(s.df[0])
	for i, se := range c.se[:s.waiting] {
		near = c.setInterval(i, critical*se, near)
	}
	return c.confirm(test, near)
}

// setInterval sets replicate i's interval. If it rejects or nearly does, it joins the first listed entries of
// rejected, and the new count is returned. There is no branch here, since a processor can't predict who rejects.
func (c *columns) setInterval(i int, halfWidth float64, listed uint) uint {
	c.halfWidth[i], c.rejected[listed%batchSize] = halfWidth, i
	return listed + uint(column.OneIf(math.Abs(c.difference[i]) >= (1-student.TooNear)*halfWidth))
}

// confirm keeps those of the listed replicates that do reject.
func (c *columns) confirm(test *student.Test, listed uint) []int {
	rejected := c.rejected[:0]
	for _, i := range c.rejected[:listed] {
		if test.Rejects(c.difference[i], c.halfWidth[i], c.se[i], c.df[i]) {
			rejected = append(rejected, i)
		}
	}
	return rejected
}

// Take returns the tally so far, and starts a new one.
func (s *Scorer) Take() Statistic {
	if s.waiting > 0 {
		s.flush()
	}
	if s.columns != nil {
		spareColumns.Put(s.columns)
		s.columns = nil
	}
	tally := s.tally
	tally.Moments = s.sums.Moments()
	s.sums, s.tally = Sums{}, NewStatistic(len(s.tests))
	return tally
}
