package summary

import (
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/scenario"
)

// Line is a row of a summary.csv, as the file gives it. Its reader decides which cell it is of: [Read] goes by the
// cell's number, and a baseline by its keys. A measure that the file lacks is NA, and there is no verdict.
type Line struct {
	measure.Measures
	Statistic    string
	Alpha, Level float64
	LevelIndex   int // In the scenario, or −1.

	alphaRule      string // Empty where α is a plain number, or the file has no such column.
	followsCommand bool   // As in [scenario.Scenario.FollowsCommand].
}

// Wanted says what a reader takes from a summary.csv. A fault in any other column does no harm.
type Wanted struct {
	Measures []*measure.Measure
	Intact   []*measure.Measure // Those of the measures that the file must have, with all their digits.
	Columns  []string           // Any more that it must have.
}

// ReadLines visits each line of a summary.csv of any release, with its fields.
func ReadLines(s *scenario.Scenario, file *table.Reader, wanted Wanted, visit func(Line, *table.NamedRow) error) error {
	columns := append(slices.Clip(wanted.Columns), "statistic", "alpha", "level", "replicates")
	for _, m := range wanted.Intact {
		columns = append(columns, m.Name, m.MCSEColumn())
	}
	for _, name := range columns {
		if _, err := file.Require(name); err != nil {
			return err
		}
	}
	row := file.NamedRow()
	return file.Each(func(fields []string) error {
		row.Fields = fields
		line := parseLine(s, row, wanted.Measures)
		if row.Err != nil {
			return row.Err
		}
		for _, m := range wanted.Intact {
			if line.Defined() >= 2 && !line.intact(m, s.Measures.Judged) {
				return file.Fault("%s, its MCSE and the counts don't fit together; they were rounded, "+
					"emptied or edited. Use summary.csv as it was written, or save it with all its digits", m.Name)
			}
		}
		return visit(line, row)
	})
}

func parseLine(s *scenario.Scenario, row *table.NamedRow, wanted []*measure.Measure) Line {
	values := make([]measure.Estimate, len(s.Measures.Measures))
	for i, m := range s.Measures.Measures {
		values[i] = measure.NoEstimate()
		if slices.Contains(wanted, m) {
			values[i] = measure.Estimate{Value: row.Number(m.Name), MCSE: row.Number(m.MCSEColumn())}
		}
	}
	var undefined int64
	if row.Has("undefined") {
		undefined = row.Whole("undefined")
	}
	l := Line{ // Texts are cloned, lest each keep all its line's fields in memory.
		Measures:  s.Measures.Restore(row.Whole("replicates"), undefined, values),
		Statistic: strings.Clone(table.Name(row.Text("statistic"))),
		Alpha:     row.Number("alpha"), Level: row.Number("level"),
	}
	l.LevelIndex = slices.Index(s.Levels, l.Level)
	if l.LevelIndex < 0 {
		l.LevelIndex = slices.IndexFunc(s.Levels, func(level float64) bool { return Near(l.Level, level) })
	}
	if bare := strings.TrimPrefix(l.Statistic, "'"); table.Text(bare) == l.Statistic {
		l.Statistic = bare // The apostrophe only kept a spreadsheet from running the name as a formula.
	}
	if rule := row.Text("alpha_rule"); !table.IsGap(rule) {
		l.alphaRule = strings.Clone(rule)
	}
	if row.Text(scenario.ImputationKey.Name) == scenario.ExternalImputation {
		l.followsCommand = s.FollowsCommand(scenario.NewSeries(method.NewOutside(l.Statistic)))
	}
	return l
}

// intact shows up a measure whose digits were lost. A share p of n replicates must have the SE √(p·(1 − p)/n).
func (l *Line) intact(m, judged *measure.Measure) bool {
	switch e := l.Of(m); {
	case m == judged && math.IsNaN(e.Value+e.MCSE):
		return false
	case math.IsNaN(e.Value): // A test with its own p has nothing but a rate.
		return math.IsNaN(e.MCSE)
	case m.Scale == measure.Share:
		implied := math.Sqrt(e.Value * (1 - e.Value) / float64(l.Defined()))
		return math.Abs(e.MCSE-implied) <= 0.01*implied
	case m == measure.VarianceRatio: // Another measure may be the same in every replicate.
		return e.Value > 0 && e.MCSE != 0
	default:
		return e.Value >= 0 && !(e.MCSE < 0)
	}
}

// IsOf reports whether the line may be that of a series in a cell. An α matches by its number, since not every file
// names the rule behind it. But auto may have no one number, so where it is named it matches by name.
func (l *Line) IsOf(s *scenario.Scenario, cell *scenario.Cell, series scenario.Series) bool {
	switch {
	case table.Text(l.Statistic) != table.Text(series.Statistic):
		return false
	case !s.Applies(cell, series) || l.followsCommand != s.FollowsCommand(series):
		return false
	case l.alphaRule == scenario.AlphaAuto:
		return series.Alpha.Word == scenario.AlphaAuto
	}
	return Near(l.Alpha, series.AlphaIn(cell))
}

// Near reports whether a number in a file is the exact one, allowing for a spreadsheet or a person who has rounded it.
// NA is near NA.
func Near(written, exact float64) bool {
	return math.Abs(written-exact) <= 1e-6*math.Abs(exact) || math.IsNaN(written) && math.IsNaN(exact)
}
