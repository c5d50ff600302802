package summary

import (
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
	summary := newSummary(s, s.Record != nil && s.Record.HadEstimates)
	summary.SeedUnknown, summary.stored = s.Record == nil, map[place]measure.Measures{}
	r := &reader{Reader: file, summary: summary, checked: make([]bool, len(s.Cells))}
	if summary.fromFile {
		r.replaced = slices.Clone(s.Series)
	}
	wanted := Wanted{
		Measures: s.Measures.Measures, Intact: []*measure.Measure{s.Measures.Judged}, Columns: []string{"cell", "verdict"},
	}
	if err := ReadLines(s, file, wanted, r.add); err != nil {
		return nil, err
	}
	return summary, r.finish()
}

type reader struct {
	*table.Reader
	summary *Summary
	checked []bool // The cells whose keys were seen to be the scenario's.
	// replaced are the scenario's series that a file of estimates stood in for, and that no row has matched yet.
	replaced []scenario.Series
}

const isItTheRuns = "; is this that run's summary.csv?"

func (r *reader) foreign(what string, value any) error {
	return r.Fault("%s %v is not in the scenario %s"+isItTheRuns, what, value, input.Quote(r.summary.Name))
}

func (r *reader) add(line Line, row *table.NamedRow) (err error) {
	s, number := r.summary, row.Whole("cell")
	line.EmpiricalVariance = row.Number("empirical_variance")
	line.Verdict = measure.Verdict(strings.ToLower(row.Text("verdict")))
	switch {
	case row.Err != nil:
		return row.Err
	case !slices.Contains(s.Measures.Verdicts, line.Verdict):
		return r.Fault("%s is not a verdict", input.Quote(row.Text("verdict")))
	case number < 1 || number > int64(len(s.Cells)):
		return r.foreign("cell", number)
	case line.LevelIndex < 0:
		return r.foreign("level", line.Level)
	}
	at := place{cell: int(number - 1), level: line.LevelIndex}
	if at.series, err = r.series(line, at, row.Has("alpha_rule")); err != nil {
		return err
	}
	if s.Series[at.series].Method.Origin != method.Outside && line.Replicates != s.Replicates {
		if !s.SeedUnknown {
			return r.Fault("the row has %s, and the run had %s"+isItTheRuns,
				table.Plural(line.Replicates, "replicate"), table.Grouped(s.Replicates))
		}
		s.Replicates = line.Replicates
	}
	s.stored[at] = line.Measures
	return r.checkKeys(row, at)
}

// series finds the index of the line's series, and adds the series if it is another program's. The first release
// wrote no alpha_rule, so there two series with one value are known by their order.
func (r *reader) series(line Line, at place, namesRules bool) (int, error) {
	s := r.summary
	matches := func(series scenario.Series) bool {
		return line.IsOf(s.Scenario, &s.Cells[at.cell], series) && (!namesRules || line.alphaRule == series.Alpha.Word)
	}
	for at.series = range s.Series {
		if _, taken := s.stored[at]; !taken && matches(s.Series[at.series]) {
			return at.series, nil
		}
	}
	switch i := slices.IndexFunc(r.replaced, matches); {
	case i >= 0:
		line.alphaRule = r.replaced[i].Alpha.Word
		r.replaced = slices.Delete(r.replaced, i, i+1)
	case slices.ContainsFunc(s.Series, matches):
		return 0, r.Fault("cell %d has a second row for %s at level %v",
			at.cell+1, input.Quote(line.Statistic), line.Level)
	case s.Record == nil || !s.Record.HadEstimates && !s.Record.HadCommand:
		return 0, r.foreign("the statistic", input.Quote(line.Statistic)+" with alpha "+table.Measure(line.Alpha))
	}
	s.addSeries(outsideSeries(&measure.Outside{Name: line.Statistic, Alpha: line.Alpha, AlphaRule: line.alphaRule}))
	return len(s.Series) - 1, CheckOutside(s.Scenario, len(s.Series)-1, 1)
}

// checkKeys refuses a row whose cell is not the scenario's, since every label is taken from the scenario.
func (r *reader) checkKeys(row *table.NamedRow, at place) error {
	if r.checked[at.cell] {
		return nil
	}
	r.checked[at.cell] = true
	const leftOfZero = 1e-12 // What rounding may leave of a derived key that should be 0.
	s := r.summary
	for _, key := range s.Keys() {
		want, text := s.ValueFor(&s.Cells[at.cell], s.Series[at.series], key), row.Text(key.Name)
		// No figure depends on the sampler, and another program's rows may have no imputer.
		ignored := key.Name == "sampler" || text == scenario.ExternalImputation ||
			key.Name == "noise" && table.IsGap(text)
		switch {
		case !row.Has(key.Name) || ignored:
		case want.Word != "" && strings.EqualFold(text, want.Word):
		case want.Word == "" && Near(row.Number(key.Name), want.Number):
		case want.Word == "" && math.Abs(row.Number(key.Name)-want.Number) <= leftOfZero:
		default:
			return r.Fault("cell %d has %s = %s, where the scenario %s has %s"+isItTheRuns,
				at.cell+1, key.Name, input.Quote(text), input.Quote(s.Name), want)
		}
	}
	return row.Err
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
