package measure

// Selected is the number of features selected in a table, true and false alike.
var Selected = &Measure{
	Name: "selected", Label: "Features selected", Release: 3, Scale: Count,
	Score: func(f *Findings) float64 { return float64(len(f.Selected)) },
}
