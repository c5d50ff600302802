package estimator

import "example.com/imputesim/internal/numeric/column"

// The shift and width of the draws, in observed SDs.
const (
	downshiftBy    = 1.8
	downshiftWidth = 0.3
)

// Downshift gives each gap a normal draw centred 1.8 SDs under the observed mean, with 0.3 of the observed SD.
// Those are Perseus's numbers, but Perseus takes the mean and SD of each sample, and this those of each feature.
func Downshift() Method { return fromValues("downshift", fillDownshift) }

func fillDownshift(s *gapped, rand Rand) bool {
	if rand == nil {
		return false
	}
	mean, sd := column.MeanSD(s.values)
	s.fill(func(int) float64 { return mean + sd*(downshiftWidth*rand.NormFloat64()-downshiftBy) })
	return true
}
