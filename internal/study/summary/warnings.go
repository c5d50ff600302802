package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

// caution is a kind of warning about a row.
type caution struct {
	applies bool
	text    string
}

// cautions has one of each kind, in the same order for every row.
func (r *Row) cautions() []caution {
	imputer, noRate := r.Cell.Imputation, r.Verdict == measure.Undefined
	mayRefuse := r.Series.Method.UsesImputer() && imputer.Requires != "" // Enough rows are not all that it needs.
	return []caution{
		{noRate && r.Absent == 0 && !mayRefuse,
			"no rate, as fewer than 2 replicates were defined. A test needs 2 observed rows in each class " +
				"(2 more than the helpers, for by-class and two_phase) and a positive variance"},
		{r.Undefined > 0 && mayRefuse,
			"undefined replicates. Besides 2 observed rows in each class, " +
				imputer.Name + " needs " + imputer.Requires},
		{r.Undefined > 0 && !noRate,
			"some replicates were undefined; they are counted in summary.csv, and the measures are over the rest"},
		{r.Absent > 0,
			"replicates are absent from the estimates. " +
				"A script that drops its failures biases the rate: write NA for them"},
		{r.tooFew(),
			"too few replicates for a verdict, which needs replicates × level of at least 10"},
		{r.Unreliable,
			"the variance ratio is unreliable, as a slope may be fitted on very few rows"},
		{r.Of(measure.Untested).Value > 0.5,
			"most features got no p-value, so the false discovery rate speaks only for the rest; see untested"},
	}
}

// Cautions are the warnings that the results call for, one of each kind.
func (s *Summary) Cautions() (warnings []string) {
	counts, firsts := map[int]int{}, map[int]*Row{} // By kind.
	for row := range s.Rows() {
		for kind, caution := range row.cautions() {
			if caution.applies {
				counts[kind], firsts[kind] = counts[kind]+1, cmp.Or(firsts[kind], row)
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		warnings = append(warnings, fmt.Sprintf("in %s, first %s: %s",
			table.Plural(counts[kind], "row"), firsts[kind].Name(), firsts[kind].cautions()[kind].text))
	}
	return append(warnings, s.DriftWarning(s.missingRealised)...)
}
