package summary

import (
	"fmt"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

// cautions are the kinds of warning about rows. Each gives its text for a row that it applies to.
var cautions = []func(*Row) (text string, applies bool){
	func(r *Row) (string, bool) {
		text := "no rate, as fewer than 2 replicates were defined. A test needs 2 observed rows in each class " +
			"(2 more than the helpers, for by-class and two_phase) and a positive variance"
		return text, r.Verdict == measure.Undefined && r.Absent == 0 && !r.imputerMayRefuse()
	},
	func(r *Row) (string, bool) {
		if r.Undefined == 0 || !r.imputerMayRefuse() {
			return "", false
		}
		imputer := r.Cell.Imputation
		return "undefined replicates. Besides 2 observed rows in each class, " +
			imputer.Name + " needs " + imputer.Requires, true
	},
	func(r *Row) (string, bool) {
		text := "some replicates were undefined; they are counted in summary.csv, and the measures are over the rest"
		return text, r.Verdict != measure.Undefined && r.Undefined > 0
	},
	func(r *Row) (string, bool) {
		text := "replicates are absent from the estimates. " +
			"A script that drops its failures biases the rate: write NA for them"
		return text, r.Absent > 0
	},
	func(r *Row) (string, bool) {
		return "too few replicates for a verdict, which needs replicates × level of at least 10", r.tooFew()
	},
	func(r *Row) (string, bool) {
		return "the variance ratio is unreliable, as a slope may be fitted on very few rows", r.Unreliable
	},
	func(r *Row) (string, bool) {
		text := "most features got no p-value, so the false discovery rate speaks only for the rest; see untested"
		return text, r.Of(measure.Untested).Value > 0.5
	},
}

// imputerMayRefuse reports whether the row depends on an imputer that needs more than enough rows.
func (r *Row) imputerMayRefuse() bool {
	return r.Series.Method.UsesImputer() && r.Cell.Imputation.Requires != ""
}

// Cautions are the warnings that the results call for, one of each kind.
func (s *Summary) Cautions() []string {
	counts, firsts := make([]int, len(cautions)), make([]string, len(cautions))
	for row := range s.Rows() {
		for kind, caution := range cautions {
			text, applies := caution(row)
			if !applies {
				continue
			}
			if counts[kind] == 0 {
				firsts[kind] = row.Name() + ": " + text
			}
			counts[kind]++
		}
	}
	var warnings []string
	for kind, count := range counts {
		if count > 0 {
			warnings = append(warnings, fmt.Sprintf("in %s, first %s", table.Plural(count, "row"), firsts[kind]))
		}
	}
	return append(warnings, s.DriftWarning(s.missingRealised)...)
}
