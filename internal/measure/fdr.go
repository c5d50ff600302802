package measure

// FDR is the false discovery rate of Benjamini and Hochberg (1995): the mean share of a table's selected features
// that are null. A table in which none is selected counts as 0.
var FDR = &Measure{
	Name: "fdr", Label: "False discovery rate", Release: 3, Scale: Fraction, Drawn: always,
	Score: func(f *Findings) float64 { return f.among(f.Selected, Null) / float64(max(len(f.Selected), 1)) },
	Ideal: func(target Target) float64 { return target.Level },
}
