package measure

// AUC is the chance that a real feature has a smaller p-value than a null one: Mann and Whitney's U, over the number
// of such pairs. Ties count half, and the untested features tie for last place. It judges the ranking alone, so a
// test that is merely liberal gains nothing by it.
var AUC = &Measure{
	Name: "auc", Label: "Area under the ROC curve", Release: 3, Scale: Fraction,
	Score: func(f *Findings) float64 {
		allReal, allNull := f.inAll(Real), f.inAll(Null)
		var wins, realSeen, nullSeen float64
		for rest := f.Tested; len(rest) > 0; {
			ties := 1
			for ties < len(rest) && f.P[rest[ties]] == f.P[rest[0]] {
				ties++
			}
			tiedReal, tiedNull := f.among(rest[:ties], Real), f.among(rest[:ties], Null)
			wins += tiedNull * (realSeen + tiedReal/2)
			realSeen, nullSeen, rest = realSeen+tiedReal, nullSeen+tiedNull, rest[ties:]
		}
		wins += (allNull - nullSeen) * (realSeen + (allReal-realSeen)/2)
		return wins / (allReal * allNull)
	},
}
