package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/method/fit"
	"example.com/imputesim/internal/study/summary"
)

// trackRecord is how one test did, over some cells.
type trackRecord struct {
	name, statistic string
	lowest, highest float64
	worst           measure.Verdict
	exceeds         bool // Some interval reaches above Bradley's band.
}

var worstFirst = []measure.Verdict{measure.Liberal, measure.Undefined, measure.Inconclusive, measure.Conservative, measure.Calibrated}

func (t trackRecord) safe() bool    { return !t.exceeds }
func (t trackRecord) liberal() bool { return t.worst == measure.Liberal }

func (t trackRecord) rates() string {
	low, high := fmt.Sprintf("%.3f", t.lowest), fmt.Sprintf("%.3f", t.highest)
	if low == high {
		return low
	}
	return low + " to " + high
}

func (t *trackRecord) add(row *summary.Row) {
	if t.worst == "" {
		t.lowest, t.highest, t.worst = row.Rejection.Value, row.Rejection.Value, row.Verdict
	}
	t.lowest, t.highest = min(t.lowest, row.Rejection.Value), max(t.highest, row.Rejection.Value)
	if slices.Index(worstFirst, row.Verdict) < slices.Index(worstFirst, t.worst) {
		t.worst = row.Verdict
	}
	_, most := measure.BradleyBand(row.Level)
	t.exceeds = t.exceeds || !(row.Rejection.High <= most)
}

// trackRecords has one for each statistic and, where the statistic uses it, each imputation.
func trackRecords(run *summary.Summary) (records []trackRecord) {
	for row := range run.Rows() {
		statistic, imputer := row.Series.Statistic, row.Cell.Imputation.Fit
		name := statistic
		if row.Series.Method.OwnFit == nil {
			name += " after " + imputer.String()
		}
		index := slices.IndexFunc(records, func(t trackRecord) bool { return t.name == name })
		if index < 0 {
			index, records = len(records), append(records, trackRecord{name: name, statistic: statistic})
		}
		records[index].add(row)
	}
	slices.SortStableFunc(records, func(a, b trackRecord) int {
		return method.Standard.Statistic(a.statistic).Style - method.Standard.Statistic(b.statistic).Style
	})
	return records
}

func namesWhere(records []trackRecord, keep func(trackRecord) bool) (names []string) {
	for _, record := range records {
		if keep(record) {
			names = append(names, record.name)
		}
	}
	return names
}

func list(words []string) string {
	switch len(words) {
	case 0:
		return "none"
	case 1:
		return words[0]
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// find is the first row of a statistic in a cell that passes a test. The built-in study always has one.
func find(run StudyRun, statistic string, match func(*summary.Row) bool) *summary.Row {
	for row := range run.Rows() {
		if row.Series.Statistic == statistic && match(row) {
			return row
		}
	}
	panic("the built-in scenario " + run.Name + " lacks a row that the front page quotes")
}

func quote(row *summary.Row) string {
	return fmt.Sprintf("%.3f (%s)", row.Rejection.Value, row.Verdict)
}

// answer is the study's conclusion. Its numbers, verdicts and lists all come from the run.
func (x *Index) answer() []string {
	return []string{x.whenNaiveIsLiberal(), x.howMuchCorrectionsHelp(), x.whatToUse()}
}

func (x *Index) whenNaiveIsLiberal() string {
	run := x.Runs["imputations"]
	var sentences []string
	for _, seesClass := range []bool{true, false} {
		var group trackRecord
		var methods []string
		verdicts := map[measure.Verdict]bool{}
		for row := range run.Rows() {
			if method := row.Cell.Imputation.Fit; row.Series.Statistic == "naive" && method.SeesClass() == seesClass {
				group.add(row)
				if verdicts[row.Verdict] = true; !slices.Contains(methods, method.String()) {
					methods = append(methods, method.String())
				}
			}
		}
		verdict, kind := string(group.worst), map[bool]string{true: "sees the class", false: "is blind to the class"}[seesClass]
		if len(verdicts) > 1 {
			verdict = "at worst " + verdict
		}
		sentences = append(sentences, fmt.Sprintf("When the imputer %s (%s), the ordinary t-test is %s, with a false-positive rate of %s.", kind, list(methods), verdict, group.rates()))
	}
	shifted := find(x.Runs["helper-shift"], "naive", func(r *summary.Row) bool {
		return r.Cell.Imputation.Fit == fit.Pooled && r.Cell.Settings.Noise && r.Cell.Population.HelperShift == 0.5
	})
	return fmt.Sprintf("%s That is at level %v, with %s rows per class, half of them missing, and a helper with correlation %s. "+
		"If the helper's mean differs between the classes by half an SD of the feature, the rate after pooled imputation with noise is %s.",
		strings.Join(sentences, " "), run.Levels[0], run.Range("n"), run.Range("correlation"), quote(shifted))
}

func (x *Index) howMuchCorrectionsHelp() string {
	at := func(statistic string, method fit.Method, noise bool) string {
		return quote(find(x.Runs["imputations"], statistic, func(r *summary.Row) bool {
			return r.Cell.Imputation.Fit == method && r.Cell.Settings.Noise == noise
		}))
	}
	misspecified := func(statistic string) string {
		return quote(find(x.Runs["misspecified"], statistic, func(r *summary.Row) bool { return r.Cell.Population.Classes[0].Missing == 0.5 }))
	}
	return fmt.Sprintf("After by-class imputation without noise, the paper's corrections take the rate from %s to %s by eq. 16 and %s by eq. 27. "+
		"After pooled imputation with noise, eq. 27 takes it from %s to %s. "+
		"In the paper's special case, a test that takes its SD from the observed rows alone has a rate of %s, and eq. 16 takes that to %s.",
		at("naive", fit.ByClass, false), at("eq16", fit.ByClass, false), at("eq27", fit.ByClass, false),
		at("naive", fit.Pooled, true), at("eq27", fit.Pooled, true), misspecified("naive_obs"), misspecified("eq16"))
}

func (x *Index) whatToUse() string {
	safeIn := func(scenario string) []string {
		return namesWhere(trackRecords(x.Runs[scenario].Summary), trackRecord.safe)
	}
	safe := slices.DeleteFunc(safeIn("valid-tests"), func(name string) bool {
		return !slices.Contains(safeIn("unequal-variances"), name) || !slices.Contains(safeIn("mar"), name)
	})
	if len(safe) == 0 {
		return "No test is shown to hold its level throughout. With few replicates, that is to be expected."
	}
	var caveats []string
	for _, hard := range []struct{ scenario, words string }{{"small-samples", "with very few observed rows"}, {"skew", "with skewed errors in unequal classes"}} {
		highest := 0.0
		for _, record := range trackRecords(x.Runs[hard.scenario].Summary) {
			if record.liberal() && slices.Contains(safe, record.name) {
				highest = max(highest, record.highest)
			}
		}
		if highest > 0 {
			caveats = append(caveats, fmt.Sprintf("%.3f %s", highest, hard.words))
		}
	}
	caveat := ""
	if len(caveats) > 0 {
		caveat = "Even so, the rate reached " + list(caveats) + ". "
	}
	return fmt.Sprintf("Use %s, which held the level under every helper shift, with unequal variances, and when gaps depend on the helper. "+
		"%sTests that survive gaps that depend on the missing value itself, and differ between the classes: %s.",
		strings.Replace(list(safe), " and ", " or ", 1), caveat, list(safeIn("mnar")))
}
