package summary

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
)

// standing is how one method fared at one level, over the rows of the grid in which it has an error rate.
type standing struct {
	method string
	level  float64
	counts Counts

	lowest, highest *Row    // By error rate.
	worst           *Row    // The liberal row whose interval is furthest above the level, if any is liberal.
	miss            float64 // That row's [Row.Miss], or 0.
	looksLiberal    bool    // Some row does, with a verdict or without.

	merits, meritErrors []float64 // The merit measure and its MCSE, in the rows that have one.
}

func (m *standing) add(row *Row, merit measure.Estimate) {
	m.counts.Add(row)
	m.looksLiberal = m.looksLiberal || row.looksLiberal()
	if row.Judged.Value < m.lowest.Judged.Value {
		m.lowest = row
	}
	if row.Judged.Value > m.highest.Judged.Value {
		m.highest = row
	}
	if row.Verdict == measure.Liberal && row.Miss() > m.miss {
		m.worst, m.miss = row, row.Miss()
	}
	if !math.IsNaN(merit.Value) {
		m.merits, m.meritErrors = append(m.merits, merit.Value), append(m.meritErrors, merit.MCSE)
	}
}

// meanMerit is NaN where no row has one. Settings that differ only in a method's keys share their tables, so their
// errors needn't cancel. The mean of the errors bounds the error of the mean, however they are correlated.
func (m *standing) meanMerit() measure.Estimate {
	return measure.Estimate{Value: stat.Mean(m.merits, nil), MCSE: stat.Mean(m.meritErrors, nil)}
}

// standings has one for each method and level that has an error rate. Liberal ones come first, from the worst.
func (s *Summary) standings() (all []*standing) {
	type methodAtLevel struct {
		method string
		level  float64
	}
	found := map[methodAtLevel]*standing{}
	for row := range s.Rows() {
		if row.Miss() < 0 || s.Repeats(row.Cell, row.Series) {
			continue
		}
		key := methodAtLevel{row.Method(), row.Level}
		if found[key] == nil {
			found[key] = &standing{method: key.method, level: key.level, counts: Counts{}, lowest: row, highest: row}
			all = append(all, found[key])
		}
		found[key].add(row, row.Of(s.Measures.Merit))
	}
	slices.SortStableFunc(all, func(a, b *standing) int { return cmp.Compare(b.miss, a.miss) })
	return all
}

// overSettings reports whether some method was run in more than one setting. Another imputer is no setting.
func overSettings(standings []*standing) bool {
	return slices.ContainsFunc(standings, func(m *standing) bool {
		return m.counts.Total() > 1 && m.lowest.setting() != ""
	})
}

// Standings is a table with a line for each method: the range of its error rate over the grid, and its worst liberal
// cell. The liberal methods come first. It is empty if each method ran in only one setting, since it would then repeat
// the summary's own rows.
func (s *Summary) Standings() table.Grid {
	standings := s.standings()
	if !overSettings(standings) {
		return table.Grid{}
	}
	return table.NewGrid(s.standingColumns(true), standings)
}

// standingColumns name the worst cell by its keys, or else by its number alone.
func (s *Summary) standingColumns(withKeys bool) []table.Column[*standing] {
	type column = table.Column[*standing]
	columns := []column{{Name: "method", Value: func(m *standing) string { return input.Shorten(m.method, 40) }}}
	if len(s.Levels) > 1 {
		columns = append(columns, column{Name: "level", Value: func(m *standing) string {
			return table.Measure(m.level)
		}})
	}
	columns = append(columns,
		column{Name: shortName(s.Measures.Judged), Value: func(m *standing) string {
			return between(m.lowest.Judged.Value, m.highest.Judged.Value)
		}},
		column{Name: "liberal", Value: func(m *standing) string {
			return table.Grouped(m.counts[measure.Liberal]) + " of " + table.Grouped(m.counts.Total())
		}})
	if merit := s.Measures.Merit; merit != nil {
		columns = append(columns, column{Name: merit.Name, Value: func(m *standing) string {
			if m.looksLiberal || m.merits == nil {
				return withheld
			}
			return between(slices.Min(m.merits), slices.Max(m.merits))
		}})
	}
	return append(columns, column{Name: "worst cell", Value: func(m *standing) string {
		switch {
		case m.worst == nil:
			return withheld
		case withKeys:
			return m.worst.setting()
		}
		return table.Grouped(m.worst.Cell.Number)
	}})
}

// between words a range, as in "0.031 to 0.22".
func between(low, high float64) string {
	if rounded(low) == rounded(high) {
		return rounded(low)
	}
	return rounded(low) + " to " + rounded(high)
}
