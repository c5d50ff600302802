package front

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/source/population"
)

// fewRows is the count of observed rows at or under which a class is small.
const fewRows = 10

// hardship is one thing that makes data hard.
type hardship struct {
	rank  int    // Its place in a table.
	words string // They follow "with".
}

// hardships lists all that makes a row's data hard, so that a claim about a test covers just the cells that were run.
func hardships(row result) (all []hardship) {
	p, rank := &row.Cell.Population, 0
	add := func(has bool, words string) {
		rank++
		if has {
			all = append(all, hardship{rank, words})
		}
	}
	bends, sameSize := p.Curvature > 0, p.Classes[0].N == p.Classes[1].N
	skewness, kurtosis := p.Errors.Shape()
	add(p.HelperShift != 0, "a helper that differs between the classes")
	add(p.SpareHelpers > 0 && p.SpareShift != 0, "other features that differ between the classes")
	add(skewness == 0 && kurtosis > 3, "heavy tails")
	add(skewness != 0 && sameSize, "skew in equal classes")
	add(skewness != 0 && !sameSize, "skew in unequal classes")
	add(p.SD(0) != p.SD(1), "unequal variances")
	add(p.Mechanism != population.MAR && bends, "a helper whose effect bends")
	add(p.Mechanism == population.MAR && !bends, "gaps that depend on a helper whose effect is straight")
	add(p.Mechanism == population.MAR && bends, "gaps that depend on a helper whose effect bends")
	add(p.Mechanism == population.MNAR, "gaps that depend on the missing value")
	add(p.Mechanism == population.DetectionLimit, "a detection limit")
	// Beside another hardship a small class goes unsaid, so that it can't take the blame and clear the other.
	small := min(p.ExpectedObserved(0), p.ExpectedObserved(1)) <= fewRows
	add(small && all == nil, fmt.Sprintf("%d or fewer observed rows in a class", fewRows))
	return all
}

// condition words a row's hardships.
func condition(row result) string {
	var words []string
	for _, h := range hardships(row) {
		words = append(words, h.words)
	}
	return cmp.Or(table.List(words), "normal data and random gaps")
}

// byCondition splits a record, with the plainest data first.
func (r record) byCondition() []part {
	parts := r.split(condition)
	slices.SortFunc(parts, func(one, two part) int {
		a, b := hardships(one.record[0]), hardships(two.record[0])
		return cmp.Or(len(a)-len(b), slices.CompareFunc(a, b, func(a, b hardship) int { return a.rank - b.rank }))
	})
	return parts
}

// causes names the conditions in which a test was liberal. It skips one with a hardship that was enough alone.
func (r record) causes() (names []string) {
	var blamed []hardship
	for _, c := range r.byCondition() {
		own := hardships(c.record[0])
		explained := slices.ContainsFunc(own, func(h hardship) bool { return slices.Contains(blamed, h) })
		if !c.liberal() || explained {
			continue
		}
		names = append(names, c.name)
		if len(own) == 1 {
			blamed = append(blamed, own[0])
		}
	}
	return names
}
