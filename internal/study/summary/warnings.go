package summary

import (
	"fmt"
	"math"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

// maxDrift is how far skewed errors may move the missing fraction without a warning.
const maxDrift = 0.02

// Cautions are the warnings that the results call for, one of each kind.
func (s *Summary) Cautions() []string {
	kinds := []struct {
		applies func(*Row) bool
		text    string
		count   int
		first   *Row
	}{
		{applies: func(r *Row) bool { return r.Verdict == measure.Undefined && r.Absent == 0 },
			text: "no rate, as fewer than 2 replicates were defined. A test needs 2 observed rows in each class (2 more than the helpers, for by-class and two_phase) and a positive variance"},
		{applies: func(r *Row) bool { return r.Verdict != measure.Undefined && r.Undefined > 0 },
			text: "some replicates were undefined; they are counted in summary.csv, and the measures are over the rest"},
		{applies: func(r *Row) bool { return r.Absent > 0 },
			text: "replicates are absent from the estimates. A script that drops its failures biases the rate: write NA for them"},
		{applies: (*Row).tooFew, text: "too few replicates for a verdict, which needs replicates × level of at least 10"},
		{applies: func(r *Row) bool { return r.Unreliable }, text: "the variance ratio is unreliable, as a slope may be fitted on very few rows"},
	}
	for row := range s.Rows() {
		for i := range kinds {
			if kind := &kinds[i]; kind.applies(row) {
				if kind.count++; kind.first == nil {
					kind.first = row
				}
			}
		}
	}
	var warnings []string
	for _, kind := range kinds {
		if kind.count > 0 {
			warnings = append(warnings, fmt.Sprintf("in %s, first %s: %s", table.Plural(kind.count, "row"), kind.first.Name(), kind.text))
		}
	}
	return append(warnings, s.driftWarning()...)
}

// driftWarning tells where the logistic intercept, which is solved for normal errors, misses the fraction asked for.
func (s *Summary) driftWarning() []string {
	for i := range s.Cells {
		p := &s.Cells[i].Population
		size := float64(p.Size())
		asked := 1 - (p.ExpectedObserved(0)+p.ExpectedObserved(1))/size
		realised := s.MissingRealised(i)
		if p.Mechanism.Selective() && !p.IsLinearNormal() && math.Abs(realised-asked) > maxDrift {
			cause := string(p.Errors) + " errors"
			if p.Curvature != 0 {
				cause += " with a bend"
			}
			return []string{fmt.Sprintf("%s move the missing fraction by more than %v, first in %s: %s went missing, not %s; see missing_realised",
				cause, maxDrift, s.CellName(i), table.Brief(realised), table.Brief(asked))}
		}
	}
	return nil
}
