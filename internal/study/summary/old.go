package summary

import "example.com/imputesim/internal/measure"

// Deprecated: use Counts().String().
func (s *Summary) Verdicts() string { return s.Counts().String() }

// Deprecated: use [Counts.Legend].
func Legend(shown func(measure.Verdict) bool) string {
	c := Counts{}
	for judgement := range Meanings {
		if shown(judgement) {
			c[judgement] = 1
		}
	}
	return c.Legend()
}

// Deprecated: use Findings.
func (s *Summary) OneSidedText() string { return s.oneSided() }
