package measure

import "example.com/imputesim/internal/method/student"

// Scorer tallies one statistic's defined results over a block of replicates.
type Scorer struct {
	sums       Sums
	tests      []*student.Test
	rejections []int64
}

// NewScorer returns a scorer that counts each test's rejections.
func NewScorer(tests []*student.Test) Scorer {
	return Scorer{tests: tests, rejections: make([]int64, len(tests))}
}

// Add takes in one defined result.
func (s *Scorer) Add(difference, variance, df float64) {
	s.sums.Add(difference, variance)
	for i, test := range s.tests {
		if test.Rejects(difference*difference, variance, df) {
			s.rejections[i]++
		}
	}
}

// Tally is the block's tally. The scorer must not be used afterwards.
func (s *Scorer) Tally() Statistic { return Statistic{s.sums.Moments(), s.rejections} }
