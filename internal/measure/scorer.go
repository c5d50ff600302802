package measure

import (
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/method/student"
)

// Batch is some defined replicates of one statistic at one level, as columns in the tally's unit.
type Batch struct {
	Effect               float64   // μ_1 − μ_2.
	Difference, Variance []float64 // NaN where a test with its own p gave none.
	HalfWidth            []float64 // t_crit·√V, or NaN for a test with its own p.
	Rejected             []bool
	Rejections           int
	OwnP                 bool // Some replicate has a p of its own.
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
const batchSize = 64

// Scorer tallies one statistic's outcomes over a block of replicates.
type Scorer struct {
	tests []*student.Test
	sums  Sums
	tally Statistic
	batch Batch

	waiting                  int
	difference, variance, df [batchSize]float64
	ownP                     [batchSize]float64 // Read only where df is NaN.
	se, halfWidth            [batchSize]float64
	rejected                 [batchSize]bool
}

// NewScorer returns a scorer for the levels of some tests. effect is μ_1 − μ_2 in the outcomes' unit.
func NewScorer(tests []*student.Test, effect float64) *Scorer {
	return &Scorer{tests: tests, tally: NewStatistic(len(tests)), batch: Batch{Effect: effect}}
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
		s.ownP[s.waiting], s.batch.OwnP = outcome.P(), true
		s.add(result.Difference, result.Variance, math.NaN())
	}
}

func (s *Scorer) add(difference, variance, df float64) {
	s.difference[s.waiting], s.variance[s.waiting], s.df[s.waiting] = difference, variance, df
	s.waiting++
	if s.waiting == batchSize {
		s.flush()
	}
}

// flush hands the waiting replicates to each measure, at each level.
func (s *Scorer) flush() {
	b, n := &s.batch, s.waiting
	b.Difference, b.Variance = s.difference[:n], s.variance[:n]
	b.HalfWidth, b.Rejected = s.halfWidth[:n], s.rejected[:n]
	s.sums.AddAll(b.Difference, b.Variance)
	for i, variance := range b.Variance {
		s.se[i] = math.Sqrt(variance)
	}
	for level, test := range s.tests {
		s.decide(test)
		s.tally.Rejections[level] += int64(b.Rejections)
		means := s.tally.Means[level*len(Tallied):]
		for i, m := range Tallied {
			means[i] = means[i].plus(m.Tally(b))
		}
	}
	s.waiting, b.OwnP = 0, false
}

// decide sets the batch's intervals and decisions at one level.
func (s *Scorer) decide(test *student.Test) {
	var df, critical float64 // Most statistics have one df throughout.
	rejections := 0
	for i := range s.waiting {
		if math.IsNaN(s.df[i]) {
			s.halfWidth[i], s.rejected[i] = math.NaN(), s.ownP[i] <= test.Level
		} else {
			if s.df[i] != df {
				df, critical = s.df[i], test.Critical(s.df[i])
			}
			s.halfWidth[i], s.rejected[i] = critical*s.se[i], test.Rejects(s.difference[i], s.se[i], df, critical)
		}
		rejections += oneIf(s.rejected[i])
	}
	s.batch.Rejections = rejections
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
