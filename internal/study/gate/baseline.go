package gate

import (
	"context"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// baseline is an earlier summary.csv.
type baseline struct {
	path     string
	measures []*measure.Measure // Those that it has and that a baseline compares.
	rows     []earlierRow

	countsUndefined bool // It has the column undefined, as the summary of tests that estimate one difference does.
}

type earlierRow struct {
	summary.Line
	line     int    // Its place in the file.
	cellName string // Its cell's number in the baseline.
	cells    []int  // Those of the scenario that it may be of.
}

func readBaseline(ctx context.Context, path string, s *scenario.Scenario) (*baseline, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := table.NewReader(ctx, path, file, table.Dialect{Wanted: []string{"statistic", "rejection_rate"}})
	if err != nil {
		return nil, err
	}
	b := &baseline{path: path, countsUndefined: s.Measures.Has(measure.Bias)}
	for _, m := range s.Measures.Measures {
		if m.Scale != measure.Signed && (m.Release <= max(1, s.Measures.Release) || reader.Has(m.Name)) {
			b.measures = append(b.measures, m)
		}
	}
	cells := newCellIndex(s)
	add := func(line summary.Line, r *table.NamedRow) error {
		b.rows = append(b.rows, earlierRow{line, reader.Line, strings.Clone(r.Text("cell")), cells.find(r)})
		return r.Err
	}
	wanted := summary.Wanted{Measures: b.measures, Intact: b.measures, Columns: b.neededColumns(s)}
	return b, summary.ReadLines(s, reader, wanted, add)
}

// neededColumns leaves out what a later release added, so that no new key makes a baseline foreign.
func (b *baseline) neededColumns(s *scenario.Scenario) []string {
	needed := []string{"imputation", "noise"}
	if b.countsUndefined {
		needed = append(needed, "undefined")
	}
	for _, key := range s.Keys() {
		if key.Release == 1 && key.Identifies() {
			needed = append(needed, key.Name)
		}
	}
	return needed
}

// locate finds the row's cell and series in a scenario, which may have gained another program's series since the
// baseline was read.
func (r *earlierRow) locate(s *scenario.Scenario) (cell, series int, found bool) {
	for _, cell := range r.cells {
		matches := func(series scenario.Series) bool { return r.IsOf(s, &s.Cells[cell], series) }
		if series := slices.IndexFunc(s.Series, matches); series >= 0 && r.LevelIndex >= 0 {
			return cell, series, true
		}
	}
	return 0, 0, false
}

// checkOverlap refuses a baseline that shares no row with a scenario. moreToCome says that another program has yet
// to name its statistics, so that any might match.
func (b *baseline) checkOverlap(s *scenario.Scenario, moreToCome bool) error {
	for i := range b.rows {
		row := &b.rows[i]
		if _, _, found := row.locate(s); found || moreToCome && row.cells != nil && row.LevelIndex >= 0 {
			return nil
		}
	}
	return input.At(b.path, 0, "no row has the parameters, statistic and level of a row of this run, "+
		"so nothing can be compared; is it this scenario's summary.csv?")
}
