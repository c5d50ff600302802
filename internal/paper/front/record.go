package front

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// result is a row, with the scenario that it is from.
type result struct {
	*summary.Row
	scenario string
	keys     map[string]*scenario.Key // The scenario's, by name.
}

// record is a selection of the study's rows, which a sentence or a table's entry sums up. Its rates and verdicts
// mean something only under H0.
type record []result

// rows is the whole study's record for tables, or else for one feature.
func (s *Study) rows(ofTables bool) (all record) {
	for _, name := range s.names() {
		if s.Runs[name].OfTables() != ofTables {
			continue
		}
		keys := map[string]*scenario.Key{}
		for _, key := range s.Runs[name].RowKeys() {
			keys[key.Name] = key
		}
		for row := range s.Runs[name].Rows() {
			all = append(all, result{row, name, keys})
		}
	}
	return all
}

func (r record) keep(test func(result) bool) record { return list.Where(r, test) }

func (r record) underH0() record {
	return r.keep(func(row result) bool { return row.Null() })
}

func (r record) in(scenario string) record {
	return r.keep(func(row result) bool { return row.scenario == scenario })
}

func (r record) of(statistic string) record {
	return r.keep(func(row result) bool { return row.Series.Statistic == statistic })
}

// where keeps the rows in which some keys have the values given, as in "n=50 noise=false".
func (r record) where(settings string) record {
	for _, setting := range strings.Fields(settings) {
		name, value, _ := strings.Cut(setting, "=")
		r = r.keep(func(row result) bool {
			key := row.keys[name]
			return row.Value(key).String() == value || key == scenario.AlphaKey && row.Series.Alpha.Word == value
		})
	}
	return r
}

// part is a record with a name.
type part struct {
	name string
	record
}

// split divides a record by a name for each row, in the order that the names first come.
func (r record) split(nameOf func(result) string) (parts []part) {
	for _, row := range r {
		name := nameOf(row)
		i := slices.IndexFunc(parts, func(p part) bool { return p.name == name })
		if i < 0 {
			i, parts = len(parts), append(parts, part{name: name})
		}
		parts[i].record = append(parts[i].record, row)
	}
	return parts
}

// scenarios lists those that the rows are from, in alphabetical order.
func (r record) scenarios() (names []string) {
	for _, row := range r {
		names = append(names, row.scenario)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// safe reports whether every row is shown to stay under the top of Bradley's band.
func (r record) safe() bool {
	return len(r) > 0 && !slices.ContainsFunc(r, func(row result) bool {
		_, most := measure.BradleyBand(row.Level)
		return !(row.Judged.High <= most)
	})
}

func (r record) having(verdict measure.Verdict) record {
	return r.keep(func(row result) bool { return row.Verdict == verdict })
}

func (r record) liberal() bool { return len(r.having(measure.Liberal)) > 0 }

// held reports whether no row is liberal, from runs long enough to show some row safe.
func (r record) held() bool {
	return !r.liberal() && slices.ContainsFunc(r, func(row result) bool { return record{row}.safe() })
}

// worst is the row whose rate is furthest above its level. A liberal row comes before one that may be noise.
func (r record) worst() result {
	if r.liberal() {
		r = r.having(measure.Liberal)
	}
	return slices.MaxFunc(r, func(a, b result) int {
		return cmp.Compare(a.Judged.Value/a.Level, b.Judged.Value/b.Level) // An undefined rate is the least.
	})
}

// usualLevel is the level that goes unsaid.
const usualLevel = 0.05

// highest words the worst row's rate. The rows are at one level.
func (r record) highest() string {
	row := r.worst()
	if row.Verdict == measure.Undefined {
		return "undefined"
	}
	return table.Percent(row.Judged.Value)
}

// cell is the record for a table, as in "unsafe: 19%". The page colours it by its first word.
func (r record) cell() string {
	switch {
	case len(r) == 0:
		return "not run"
	case r.liberal():
		return "unsafe: " + r.highest()
	case r.safe():
		return "safe: " + r.highest()
	}
	return "unclear: " + r.highest()
}

// quoted is the worst row for a sentence, as in "13% (liberal)".
func (r record) quoted() string { return fmt.Sprintf("%s (%s)", r.highest(), r.worst().Verdict) }
