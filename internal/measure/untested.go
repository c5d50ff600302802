package measure

// Untested is the share of a table's features that have no p-value.
var Untested = &Measure{
	Name: "untested", Label: "Share untested", Release: 3, Scale: Fraction,
	Score: func(f *Findings) float64 { return float64(len(f.Truth)-len(f.Tested)) / float64(len(f.Truth)) },
}
