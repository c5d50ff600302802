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
	own := *s
	own.Series = slices.Clone(s.Series)
	summary := &Summary{
		Scenario: &own, SeedUnknown: s.Record == nil, fromFile: s.Record != nil && s.Record.HadEstimates,
	}
	r := &reader{Reader: file, summary: summary, row: file.NamedRow(), checked: make([]bool, len(s.Cells))}
	if summary.fromFile {
		r.replaced, own.Series = own.Series, nil
	}
	summary.stored = make([][]measure.Measures, len(own.Series))
	const needed = "cell statistic alpha level replicates undefined rejection_rate rejection_mcse verdict"
	for name := range strings.FieldsSeq(needed) {
		if _, err := file.Require(name); err != nil {
			return nil, err
		}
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

func (r *reader) foreign(what string, value any) error {
	return r.Fault("%s %v is not in the scenario %s; is this that run's summary.csv?",
		what, value, input.Quote(r.summary.Name))
}

func (r *reader) add(record []string) error {
	s := r.summary
	r.row.Fields = record
	number, levelValue, measures := r.row.Whole("cell"), r.row.Number("level"), r.measures()
	level := slices.IndexFunc(s.Levels, func(level float64) bool { return near(levelValue, level) })
	switch {
	case r.row.Err != nil:
		return r.row.Err
	case number < 1 || number > int64(len(s.Cells)):
		return r.foreign("cell", number)
	case level < 0:
		return r.foreign("level", levelValue)
	}
	cell := int(number - 1)
	series, err := r.series(cell, level)
	if err != nil {
		return err
	}
	if s.Series[series].Method.Origin != method.Outside && measures.Replicates != s.Replicates {
		if !s.SeedUnknown {
			return r.Fault("the row has %s, and the run had %s; is this that run's summary.csv?",
				table.Plural(measures.Replicates, "replicate"), table.Grouped(s.Replicates))
		}
		s.Replicates = measures.Replicates
	}
	if s.stored[series] == nil {
		s.stored[series] = make([]measure.Measures, len(s.Cells)*len(s.Levels))
	}
	*s.storedAt(cell, series, level) = measures
	return r.checkKeys(s.Keys(cell, series, level))
}

func (s *Summary) storedAt(cell, series, level int) *measure.Measures {
	return &s.stored[series][cell*len(s.Levels)+level]
}

func (r *reader) measures() measure.Measures {
	m := measure.Measures{
		Replicates: r.row.Whole("replicates"), Undefined: r.row.Whole("undefined"),
		Rejection:         measure.NewRate(0, 0),
		EmpiricalVariance: r.row.Number("empirical_variance"),
		Verdict:           measure.Verdict(strings.ToLower(r.row.Text("verdict"))),
	}
	for _, each := range measure.All {
		value, mcse := r.row.Number(each.Name), r.row.Number(each.MCSEColumn())
		m.Values = append(m.Values, measure.Estimate{Value: value, MCSE: mcse})
	}
	if !slices.Contains(measure.Verdicts, m.Verdict) {
		r.row.Err = cmp.Or(r.row.Err, r.Fault("%s is not a verdict", input.Quote(r.row.Text("verdict"))))
	}
	if m.Verdict == measure.Undefined {
		return m
	}
	// The MCSE follows from the rate and the count, so it shows up a file whose digits were lost.
	const slack = 0.01
	rate := m.Of(measure.RejectionRate)
	m.Rejection = measure.NewRate(measure.Events(rate.Value, m.Defined()), m.Defined())
	if !(math.Abs(rate.MCSE-m.Rejection.MCSE) <= slack*m.Rejection.MCSE) {
		r.row.Err = cmp.Or(r.row.Err, r.Fault("the rate, its MCSE and the counts don't fit together; "+
			"they were rounded, emptied or edited. Use summary.csv as it was written"))
	}
	return m
}

// series finds the record's series, and adds it if it is another program's. The first release wrote no
// alpha_rule, so there a rule is known by its value, and two series with one value by their order.
func (r *reader) series(cell, level int) (int, error) {
	s := r.summary
	name, alpha, rule := table.Name(r.row.Text("statistic")), r.row.Number("alpha"), r.row.Text("alpha_rule")
	if table.IsGap(rule) {
		rule = ""
	}
	matches := func(series scenario.Series) bool {
		sameName := name == series.Statistic || name == table.Text(series.Statistic)
		sameRule := !r.row.Has("alpha_rule") || rule == series.Alpha.Word
		return sameName && sameRule && (rule != "" || near(alpha, series.AlphaIn(&s.Cells[cell])))
	}
	for i, series := range s.Series {
		if matches(series) && (s.stored[i] == nil || s.storedAt(cell, i, level).Values == nil) {
			return i, r.row.Err
		}
	}
	switch i := slices.IndexFunc(r.replaced, matches); {
	case i >= 0:
		rule = r.replaced[i].Alpha.Word
		r.replaced = slices.Delete(r.replaced, i, i+1)
	case slices.ContainsFunc(s.Series, matches):
		return 0, r.Fault("cell %d has a second row for %s at level %v", cell+1, input.Quote(name), s.Levels[level])
	case s.Record == nil || !s.Record.HadEstimates && !s.Record.HadCommand:
		return 0, r.foreign("the statistic", input.Quote(name)+" with alpha "+table.Measure(alpha))
	}
	if bare, marked := strings.CutPrefix(name, "'"); marked && table.Text(bare) == name {
		name = bare
	}
	s.addSeries(&measure.Outside{Name: name, Alpha: alpha, AlphaRule: rule})
	s.stored = append(s.stored, nil)
	return len(s.Series) - 1, cmp.Or(r.row.Err, CheckOutside(s.Scenario, len(s.Series)-1, 1))
}

// checkKeys refuses a row whose cell is not the scenario's, since every label is taken from the scenario.
func (r *reader) checkKeys(row *Row) error {
	if r.checked[row.Cell.Number-1] {
		return nil
	}
	r.checked[row.Cell.Number-1] = true
	for _, key := range scenario.CellKeys {
		want, text := row.Value(key), r.row.Text(key.Name)
		// No figure depends on the sampler, and another program's rows may have no imputer.
		ignored := key.Name == "sampler" || text == ExternalImputation || key.Name == "noise" && table.IsGap(text)
		switch {
		case !r.row.Has(key.Name) || ignored:
		case want.Word != "" && strings.EqualFold(text, want.Word):
		case want.Word == "" && near(r.row.Number(key.Name), want.Number):
		default:
			return r.Fault("cell %d has %s = %s, where the scenario %s has %s; is this that run's summary.csv?",
				row.Cell.Number, key.Name, input.Quote(text), input.Quote(r.summary.Name), want)
		}
	}
	return nil
}

// finish keeps the series that were read, and refuses a file that lacks a row.
func (r *reader) finish() error {
	s := r.summary
	all, stored := s.Series, s.stored
	s.Series, s.stored, s.Statistics = nil, nil, nil
	for i, series := range all {
		if stored[i] == nil && s.SeedUnknown {
			continue
		}
		absent := slices.IndexFunc(stored[i], func(m measure.Measures) bool { return m.Values == nil })
		if stored[i] == nil || absent >= 0 {
			return input.At(r.File, 0, "has no row for %s, %s; it was cut short or filtered. "+
				"Use it whole, and choose rows with --where and --statistics", s.CellName(max(absent, 0)/len(s.Levels)),
				series)
		}
		s.Series, s.stored = append(s.Series, series), append(s.stored, stored[i])
		if !slices.Contains(s.Statistics, series.Statistic) {
			s.Statistics = append(s.Statistics, series.Statistic)
		}
	}
	if len(s.Series) == 0 {
		return input.At(r.File, 0, "has no rows")
	}
	return nil
}
