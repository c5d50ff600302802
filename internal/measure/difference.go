package measure

// The paired differences. Each is the mean, over the datasets on which both methods are defined, of a method's value
// less its reference's. Two methods tend to err on the same datasets, so the error of their difference is
// often far smaller than their own errors imply.
var (
	RejectionDifference   = differenceOf(RejectionRate, "Difference in rejection rate")
	FDRDifference         = differenceOf(FDR, "Difference in false discovery rate")
	SensitivityDifference = differenceOf(Sensitivity, "Difference in sensitivity")
)

func differenceOf(m *Measure, label string) *Measure {
	return &Measure{
		Name: m.Stem() + "_difference", Label: label, Release: 3, Scale: Signed, Drawn: always, Optional: true,
		DifferenceOf: m, Ideal: func(Target) float64 { return 0 },
	}
}

// WithVersus adds the paired differences of the set's measures.
func (s *Set) WithVersus() *Set {
	for _, m := range []*Measure{RejectionDifference, FDRDifference, SensitivityDifference} {
		if s.Has(m.DifferenceOf) {
			s = s.With(m)
		}
	}
	return s
}

// AddDifference tallies a paired difference at one level, from two methods' values on the same replicates.
func (s *Statistic) AddDifference(m *Measure, level int, own, reference []float64) {
	s.average(m.Name, level).addDifferences(own, reference)
}

// Paired is the paired difference of two methods' values on the same replicates.
func Paired(own, reference []float64) Estimate {
	var average Average
	average.addDifferences(own, reference)
	return average.estimate()
}

func (a *Average) addDifferences(own, reference []float64) {
	for i := range own {
		a.add(own[i] - reference[i])
	}
}
