package measure

// Sensitivity is the share of the real features that are selected. It is NA where none is real.
var Sensitivity = &Measure{
	Name: "sensitivity", Label: "Sensitivity", Release: 3, Scale: Fraction, Drawn: always,
	Score: func(f *Findings) float64 { return f.among(f.Selected, Real) / f.inAll(Real) },
}
