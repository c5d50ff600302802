package tune

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
)

// Eq. 27, and the terms that the rules use.
const (
	equation = "t = Δ / √( (1/n_1 + 1/n_2)·[s²_all + f_m·(1 + α/n_o)·s²_ε] )"
	terms    = "Δ is the difference of the classes' means after imputation, and s²_all their pooled variance. " +
		"f_m is the missing fraction, and s²_ε the imputer's residual variance. " +
		"N = n_1 + n_2 counts all the rows of both classes, and n_o those that are observed. " +
		"So α = −n_o is the ordinary t-test. “The formula” is alpha: auto, which sets α from each dataset's counts. " +
		"Calibrated means that the rate is shown to lie within a tenth of the level."
	formulaText = "The formula is α = n_o·[(V_ε/k − 1 + f_m − g·f_m)/f_m − 1], which makes eq. 27 estimate the true " +
		"variance of Δ. With the terms of eq. 27 below, k = 1/n_1 + 1/n_2, and g is 1 if the imputer adds noise, " +
		"and otherwise 0. V_ε times the residual variance is the part of Δ's variance that comes from the residuals, " +
		"and follows from the counts of observed and missing rows. " +
		"In equal classes α comes to about N if the imputer sees the class, and −n_o if it doesn't."
)

// conditions says how far the rules reach.
func (t *Tuning) conditions() string {
	return view.Sentences("That holds only for what was run.", t.DataBrief(),
		"N counts the rows of both classes. The formula sets α from each dataset's counts. It "+
			"assumes one helper, a linear imputer, equal variances, gaps completely at random, and a helper with the "+
			"same mean in both classes. No α cures a bias.")
}

// Rules gives the rule for α that the run supports, in a paragraph for each imputer.
func (t *Tuning) Rules() (paragraphs []string) {
	for _, group := range t.byImputer() {
		paragraphs = append(paragraphs, "After "+table.List(group.names)+" imputation: "+t.finding(group.rows))
	}
	if advice := t.moreReplicates(); advice != "" {
		paragraphs = append(paragraphs, advice)
	}
	return paragraphs
}

// moreReplicates explains a run that is too short for most verdicts.
func (t *Tuning) moreReplicates() string {
	// With an interval half as wide as the band, a test that is exact is called calibrated 19 times in 20.
	level := slices.Max(t.Levels)
	_, most := measure.BradleyBand(level)
	mcse := (most - level) / 2 / measure.Z95
	needed := 1000 * int64(math.Ceil(level*(1-level)/(mcse*mcse)/1000))
	if open := Auto.having(measure.Inconclusive, t.Rows); 2*len(open) <= len(t.Rows) || needed <= t.Replicates {
		return ""
	}
	return fmt.Sprintf("Most verdicts are inconclusive with %s. "+
		"It takes about %s to show a rate calibrated at level %v.",
		table.Plural(t.Replicates, "replicate"), table.Grouped(needed), level)
}

// finding gives the rule for some rows, and counts apart those that have a bias or no α.
func (t *Tuning) finding(all []*Row) string {
	biased, rows := list.Where(all, (*Row).isBiased), list.Where(all, (*Row).supportsARule)
	_, rule := t.rule(rows)
	var untuned string
	if left := len(all) - len(rows) - len(biased); left > 0 {
		untuned = "That leaves out " + t.count(left) + " where α can't be tuned."
	}
	bias := "the fault is a bias, which no α cures, in " + t.share(biased, all) + "."
	switch {
	case len(biased) == 0 && len(rows) == 0:
		return rule
	case len(biased) == 0:
		return view.Sentences(rule, scarcity(rows), untuned)
	case len(rows) == 0:
		return view.Sentences(bias, untuned)
	}
	return view.Sentences(bias, "Where there is no bias,", rule, scarcity(rows), untuned)
}

// share words a count of rows out of all, as in "46 of 48 cells".
func (t *Tuning) share(some, all []*Row) string {
	return table.Grouped(len(some)) + " of " + t.count(len(all))
}

// record counts a choice's verdicts, as in "calibrated in 46 of 48 cells (liberal in 2)".
// Where none is calibrated, it starts with the commonest.
func (t *Tuning) record(rows []*Row, choice Choice) string {
	counts := map[measure.Verdict]int{}
	for _, row := range rows {
		counts[choice.Verdict(row)]++
	}
	first := measure.Calibrated
	if counts[first] == 0 {
		first = slices.MaxFunc(measure.OneFeature.Verdicts, func(a, b measure.Verdict) int { return counts[a] - counts[b] })
	}
	var others []string
	for _, verdict := range measure.OneFeature.Verdicts {
		if verdict != first && counts[verdict] > 0 {
			others = append(others, fmt.Sprintf("%s in %s", verdict, table.Grouped(counts[verdict])))
		}
	}
	text := fmt.Sprintf("%s in %s", first, t.share(choice.having(first, rows), rows))
	if len(others) > 0 {
		text += " (" + strings.Join(others, ", ") + ")"
	}
	return text
}

// scarcity says so if the formula is liberal only in cells that have fewer observed rows than some others.
func scarcity(rows []*Row) string {
	var mostOfAll, mostOfLiberal float64
	for _, row := range rows {
		observed := min(row.Cell.Population.ExpectedObserved(0), row.Cell.Population.ExpectedObserved(1))
		mostOfAll = max(mostOfAll, observed)
		if Auto.Verdict(row) == measure.Liberal {
			mostOfLiberal = max(mostOfLiberal, observed)
		}
	}
	if mostOfLiberal == 0 || mostOfLiberal == mostOfAll {
		return ""
	}
	return fmt.Sprintf("The formula is liberal only with %.0f or fewer observed rows in a class.",
		math.Ceil(mostOfLiberal))
}

// naiveCaution counts the rows in which the ordinary test holds its level by rejecting too seldom.
func naiveCaution(rows []*Row) string {
	if low := len(Naive.having(measure.Conservative, rows)); low > 0 {
		return ", and is conservative in " + table.Grouped(low)
	}
	return ""
}

// tunedRange gives the range of the rows' α/N. Of many rows it gives the middle, since a few always stray.
func tunedRange(rows []*Row) string {
	const manyRows, tail = 50, 10
	ratios, part := sortedRatios(rows), "The"
	if len(ratios) >= manyRows {
		cut := len(ratios) / tail
		ratios, part = ratios[cut:len(ratios)-cut], "In the middle 80%, the"
	}
	ends := slices.Compact([]string{twoPlaces(ratios[0]) + " N", twoPlaces(ratios[len(ratios)-1]) + " N"})
	return part + " tuned α is " + strings.Join(ends, " to ") + "."
}

// sortedRatios is α/N for the rows that have an α.
func sortedRatios(rows []*Row) (ratios []float64) {
	for _, row := range list.Where(rows, (*Row).isTuned) {
		ratios = append(ratios, row.OverTotal())
	}
	slices.Sort(ratios)
	return ratios
}

func twoPlaces(x float64) string {
	if math.IsNaN(x) {
		return table.NA
	}
	return fmt.Sprintf("%.2f", x)
}
