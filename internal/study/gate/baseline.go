package gate

import (
	"context"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// baseline is an earlier summary.csv.
type baseline struct {
	path     string
	measures []*measure.Measure // Those that it has and that a baseline compares.
	rows     []earlierRow

	countsUndefined bool // It has the column undefined, as the summary of tests that estimate one difference does.
}

type earlierRow struct {
	line           int
	cellName       string // Its number in the baseline.
	cells          []int  // Those of the scenario that it may be of.
	level          int    // Its index in the scenario, or −1.
	followsCommand bool   // As in [scenario.Scenario.FollowsCommand].

	statistic, alphaRule  string
	alpha, levelValue     float64
	replicates, undefined int64
	values                []measure.Estimate // One for each of the baseline's measures.
}

func (r *earlierRow) defined() int64 { return r.replicates - r.undefined }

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
	r := reader.NamedRow()
	b := &baseline{path: path, countsUndefined: s.Measures.Has(measure.Bias)}
	for _, m := range s.Measures.Measures {
		if m.Scale != measure.Signed && (m.Release <= max(1, s.Measures.Release) || r.Has(m.Name)) {
			b.measures = append(b.measures, m)
		}
	}
	for _, name := range b.neededColumns(s) {
		if _, err := reader.Require(name); err != nil {
			return nil, err
		}
	}
	cells := newCellIndex(s)
	return b, reader.Each(func(fields []string) error {
		r.Fields = fields
		return b.add(reader, r, cells)
	})
}

// neededColumns leaves out what a later release added, so that no new key or measure makes a baseline foreign.
func (b *baseline) neededColumns(s *scenario.Scenario) []string {
	needed := []string{"imputation", "noise", "statistic", "alpha", "level", "replicates"}
	if b.countsUndefined {
		needed = append(needed, "undefined")
	}
	for _, m := range b.measures {
		needed = append(needed, m.Name, m.MCSEColumn())
	}
	for _, key := range s.Keys() {
		if key.Release == 1 && key.Identifies() {
			needed = append(needed, key.Name)
		}
	}
	return needed
}

func (b *baseline) add(reader *table.Reader, r *table.NamedRow, cells *cellIndex) error {
	row := earlierRow{ // Texts are cloned, lest each keep its whole line in memory.
		line: reader.Line, cellName: strings.Clone(r.Text("cell")), cells: cells.find(r),
		statistic: strings.Clone(r.Text("statistic")), alpha: r.Number("alpha"), levelValue: r.Number("level"),
		replicates: r.Whole("replicates"),
		values:     make([]measure.Estimate, len(b.measures)),
	}
	if r.Text("imputation") == scenario.ExternalImputation {
		row.followsCommand = cells.scenario.FollowsCommand(scenario.NewSeries(method.NewOutside(row.statistic)))
	}
	if b.countsUndefined {
		row.undefined = r.Whole("undefined")
	}
	if r.Text("alpha_rule") == scenario.AlphaAuto {
		row.alphaRule = scenario.AlphaAuto
	}
	row.level = slices.IndexFunc(cells.scenario.Levels, func(level float64) bool { return near(row.levelValue, level) })
	for i, m := range b.measures {
		row.values[i] = measure.Estimate{Value: r.Number(m.Name), MCSE: r.Number(m.MCSEColumn())}
		if r.Err == nil && row.defined() >= 2 && !intact(m, row.values[i], row.defined()) {
			return reader.Fault("%s, its MCSE and the counts don't fit together; they were rounded, "+
				"emptied or edited. Use summary.csv as it was written, or save it with all its digits", m.Name)
		}
	}
	b.rows = append(b.rows, row)
	return r.Err
}

// intact shows up a file whose digits were lost. A share p of n replicates must have the SE √(p·(1 − p)/n).
func intact(m *measure.Measure, e measure.Estimate, defined int64) bool {
	switch {
	case math.IsNaN(e.Value): // A test with its own p has nothing but a rate.
		return math.IsNaN(e.MCSE) && m != measure.RejectionRate
	case m.Scale == measure.Share:
		implied := math.Sqrt(e.Value * (1 - e.Value) / float64(defined))
		return math.Abs(e.MCSE-implied) <= 0.01*implied
	case m == measure.VarianceRatio: // Another measure may be the same in every replicate.
		return e.Value > 0 && e.MCSE != 0
	}
	return e.Value >= 0 && !(e.MCSE < 0)
}

// locate finds the row's cell and series in a scenario, which may have gained another program's series since the
// baseline was read.
func (r *earlierRow) locate(s *scenario.Scenario) (cell, series int, found bool) {
	for _, cell := range r.cells {
		matches := func(series scenario.Series) bool { return r.isOf(s, &s.Cells[cell], series) }
		if series := slices.IndexFunc(s.Series, matches); series >= 0 && r.level >= 0 {
			return cell, series, true
		}
	}
	return 0, 0, false
}

func (r *earlierRow) isOf(s *scenario.Scenario, cell *scenario.Cell, series scenario.Series) bool {
	switch {
	case r.statistic != series.Statistic && r.statistic != table.Text(series.Statistic) || !s.Applies(cell, series):
		return false
	case r.followsCommand != s.FollowsCommand(series):
		return false
	case r.alphaRule != "" || series.Alpha.Word == scenario.AlphaAuto:
		return r.alphaRule == series.Alpha.Word
	}
	return near(r.alpha, series.AlphaIn(cell))
}

// checkOverlap refuses a baseline that shares no row with a scenario. moreToCome says that another program has yet
// to name its statistics, so that any might match.
func (b *baseline) checkOverlap(s *scenario.Scenario, moreToCome bool) error {
	for i := range b.rows {
		row := &b.rows[i]
		if _, _, found := row.locate(s); found || moreToCome && row.cells != nil && row.level >= 0 {
			return nil
		}
	}
	return input.At(b.path, 0, "no row has the parameters, statistic and level of a row of this run, "+
		"so nothing can be compared; is it this scenario's summary.csv?")
}
