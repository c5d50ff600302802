package summary

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// Read restores a finished run from its scenario and its summary.csv, of this release or an earlier one.
// A measure that the file lacks is NA. The summary has no tallies, so it can be shown but not merged.
//
// Unless the scenario came from the run's record, the file decides the replicates and which statistics were run.
func Read(s *scenario.Scenario, file *table.Reader) (*Summary, error) {
	judged := s.Measures.Judged
	for _, name := range []string{
		"cell", "statistic", "alpha", "level", "replicates", judged.Name, judged.MCSEColumn(), "verdict",
	} {
		if _, err := file.Require(name); err != nil {
			return nil, err
		}
	}
	summary := newSummary(s, s.Record != nil && s.Record.HadEstimates)
	summary.SeedUnknown, summary.stored = s.Record == nil, map[place]measure.Measures{}
	r := &reader{Reader: file, summary: summary, row: file.NamedRow(), checked: make([]bool, len(s.Cells))}
	if summary.fromFile {
		r.replaced = slices.Clone(s.Series)
	}
	if err := file.Each(r.add); err != nil {
		return nil, err
	}
	return summary, r.finish()
}

type reader struct {
	*table.Reader
	summary *Summary
	row     *table.NamedRow
	checked []bool // The cells whose keys were seen to be the scenario's.
	// replaced are the scenario's series that a file of estimates stood in for, and that no row has matched yet.
	replaced []scenario.Series
}

// near allows for the digits that the file leaves out. NA is near NA.
func near(a, b float64) bool {
	return math.Abs(a-b) <= 1e-7*math.Abs(b)+1e-12 || math.IsNaN(a) && math.IsNaN(b)
}

const isItTheRuns = "; is this that run's summary.csv?"

func (r *reader) foreign(what string, value any) error {
	return r.Fault("%s %v is not in the scenario %s"+isItTheRuns, what, value, input.Quote(r.summary.Name))
}

func (r *reader) add(record []string) error {
	s := r.summary
	r.row.Fields = record
	number, levelValue := r.row.Whole("cell"), r.row.Number("level")
	measures, err := r.measures()
	at := place{cell: int(number - 1)}
	at.level = slices.IndexFunc(s.Levels, func(level float64) bool { return near(levelValue/level, 1) })
	switch {
	case err != nil:
		return err
	case number < 1 || number > int64(len(s.Cells)):
		return r.foreign("cell", number)
	case at.level < 0:
		return r.foreign("level", levelValue)
	}
	if at.series, err = r.series(at); err != nil {
		return err
	}
	if s.Series[at.series].Method.Origin != method.Outside && measures.Replicates != s.Replicates {
		if !s.SeedUnknown {
			return r.Fault("the row has %s, and the run had %s"+isItTheRuns,
				table.Plural(measures.Replicates, "replicate"), table.Grouped(s.Replicates))
		}
		s.Replicates = measures.Replicates
	}
	s.stored[at] = measures
	return r.checkKeys(s.blank(at.cell, at.series, at.level))
}

func (r *reader) measures() (measure.Measures, error) {
	set, undefined := r.summary.Measures, int64(0)
	if r.row.Has("undefined") {
		undefined = r.row.Whole("undefined")
	}
	var values []measure.Estimate
	for _, m := range set.Measures {
		values = append(values, measure.Estimate{Value: r.row.Number(m.Name), MCSE: r.row.Number(m.MCSEColumn())})
	}
	m := set.Restore(r.row.Whole("replicates"), undefined, values)
	m.EmpiricalVariance = r.row.Number("empirical_variance")
	m.Verdict = measure.Verdict(strings.ToLower(r.row.Text("verdict")))
	// A share's MCSE follows from its value and its count, so it shows up a file whose digits were lost.
	const slack = 0.01
	fits := math.Abs(m.Of(set.Judged).MCSE-m.Judged.MCSE) <= slack*m.Judged.MCSE
	switch {
	case r.row.Err != nil:
		return m, r.row.Err
	case !slices.Contains(set.Verdicts, m.Verdict):
		return m, r.Fault("%s is not a verdict", input.Quote(r.row.Text("verdict")))
	case !fits && m.Verdict != measure.Undefined:
		return m, r.Fault("the rate, its MCSE and the counts don't fit together; " +
			"they were rounded, emptied or edited. Use summary.csv as it was written")
	}
	return m, nil
}

// series finds the index of the row's series, and adds the series if it is another program's. The first release
// wrote no alpha_rule, so there a rule is known by its value, and two series with one value by their order.
func (r *reader) series(at place) (int, error) {
	s := r.summary
	name, alpha, rule := table.Name(r.row.Text("statistic")), r.row.Number("alpha"), r.row.Text("alpha_rule")
	if bare, marked := strings.CutPrefix(name, "'"); marked && table.Text(bare) == name {
		name = bare // The apostrophe only kept a spreadsheet from running the name as a formula.
	}
	if table.IsGap(rule) {
		rule = ""
	}
	// After a command that imputes tables, the scenario's own tests keep their names.
	ofCommand := s.Record != nil && s.Record.HadCommand &&
		r.row.Text(scenario.ImputationKey.Name) == scenario.ExternalImputation
	matches := func(series scenario.Series) bool {
		if ofCommand && series.Method.Origin != method.Outside {
			return false
		}
		sameRule := !r.row.Has("alpha_rule") || rule == series.Alpha.Word
		return name == series.Statistic && sameRule && s.Applies(&s.Cells[at.cell], series) &&
			(rule != "" || near(alpha, series.AlphaIn(&s.Cells[at.cell])))
	}
	for at.series = range s.Series {
		if _, taken := s.stored[at]; !taken && matches(s.Series[at.series]) {
			return at.series, r.row.Err
		}
	}
	switch i := slices.IndexFunc(r.replaced, matches); {
	case i >= 0:
		rule = r.replaced[i].Alpha.Word
		r.replaced = slices.Delete(r.replaced, i, i+1)
	case slices.ContainsFunc(s.Series, matches):
		return 0, r.Fault("cell %d has a second row for %s at level %v",
			at.cell+1, input.Quote(name), s.Levels[at.level])
	case s.Record == nil || !s.Record.HadEstimates && !s.Record.HadCommand:
		return 0, r.foreign("the statistic", input.Quote(name)+" with alpha "+table.Measure(alpha))
	}
	s.addSeries(outsideSeries(&measure.Outside{Name: name, Alpha: alpha, AlphaRule: rule}))
	return len(s.Series) - 1, cmp.Or(r.row.Err, CheckOutside(s.Scenario, len(s.Series)-1, 1))
}

// checkKeys refuses a row whose cell is not the scenario's, since every label is taken from the scenario.
func (r *reader) checkKeys(row *Row) error {
	if r.checked[row.Cell.Number-1] {
		return nil
	}
	r.checked[row.Cell.Number-1] = true
	for _, key := range r.summary.Keys() {
		want, text := row.Value(key), r.row.Text(key.Name)
		// No figure depends on the sampler, and another program's rows may have no imputer.
		ignored := key.Name == "sampler" || text == scenario.ExternalImputation ||
			key.Name == "noise" && table.IsGap(text)
		switch {
		case !r.row.Has(key.Name) || ignored:
		case want.Word != "" && strings.EqualFold(text, want.Word):
		case want.Word == "" && near(r.row.Number(key.Name), want.Number):
		default:
			return r.Fault("cell %d has %s = %s, where the scenario %s has %s"+isItTheRuns,
				row.Cell.Number, key.Name, input.Quote(text), input.Quote(r.summary.Name), want)
		}
	}
	return nil
}

// finish refuses a file that lacks a row. Without a record, a series with no rows at all is taken not to have run.
func (r *reader) finish() error {
	s := r.summary
	if s.SeedUnknown {
		s.dropUnreadSeries()
	}
	for at := range s.places {
		if _, found := s.stored[at]; !found {
			return input.At(r.File, 0, "has no row for %s, %s; it was cut short or filtered. "+
				"Use it whole, and choose rows with --where and --statistics", s.CellName(at.cell), s.Series[at.series])
		}
	}
	if len(s.Series) == 0 {
		return input.At(r.File, 0, "has no rows")
	}
	return nil
}

func (s *Summary) dropUnreadSeries() {
	all, stored, read := s.Series, s.stored, map[int]bool{}
	for at := range stored {
		read[at.series] = true
	}
	s.Series, s.Statistics, s.stored = nil, nil, map[place]measure.Measures{}
	newIndex := make([]int, len(all))
	for i, series := range all {
		if newIndex[i] = len(s.Series); read[i] {
			s.addSeries(series)
		}
	}
	for at, measures := range stored {
		s.stored[place{at.cell, newIndex[at.series], at.level}] = measures
	}
}
