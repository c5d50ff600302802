package front

import (
	"cmp"
	"fmt"

	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/source/population"
)

// fewRows is the count of observed rows at or under which a class is small.
const fewRows = 10

// plainData is the condition of a cell that has none of the others.
const plainData = "normal data with random gaps"

// condition words all that makes a row's data hard, so that a claim about a test covers just the cells that were
// run. The words follow "with".
func condition(row result) string {
	p := &row.Cell.Population
	var hardships []string
	add := func(has bool, words string) {
		if has {
			hardships = append(hardships, words)
		}
	}
	bends, equalClasses := p.Curvature > 0, p.Classes[0].N == p.Classes[1].N
	skewness, kurtosis := p.Errors.Shape()
	add(p.HelperShift != 0, "a helper that differs between the classes")
	add(p.SpareHelpers > 0 && p.SpareShift != 0, "other features that differ between the classes")
	add(p.SD(0) != p.SD(1), "unequal variances")
	add(skewness != 0 && equalClasses, "skew in equal classes")
	add(skewness != 0 && !equalClasses, "skew in unequal classes")
	add(skewness == 0 && kurtosis > 3, "heavy tails")
	add(p.Mechanism == population.MAR && !bends, "gaps that depend on a helper whose effect is straight")
	add(p.Mechanism == population.MAR && bends, "gaps that depend on a helper whose effect bends")
	add(p.Mechanism != population.MAR && bends, "a helper whose effect bends")
	add(p.Mechanism == population.MNAR, "gaps that depend on the missing value")
	add(p.Mechanism == population.DetectionLimit, "a detection limit")
	// Beside another hardship a small class goes unsaid, so that it can't take the blame and clear the other.
	small := min(p.ExpectedObserved(0), p.ExpectedObserved(1)) <= fewRows
	add(small && hardships == nil, fmt.Sprintf("%d or fewer observed rows in a class", fewRows))
	return cmp.Or(view.List(hardships), plainData)
}
