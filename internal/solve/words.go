package solve

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
)

func number(x float64) string { return scenario.Value{Number: x}.String() }

// setting words a value of the key, as in "n = 64".
func (q *Question) setting(x float64) string { return q.Key.Name + " = " + number(x) }

func (q *Question) title() string {
	return fmt.Sprintf("%s: the value of %s at which %s reaches %s",
		q.Scenario.Name, q.Key.Name, q.Measure.Name, number(q.Target))
}

// note gives the reason why a row has no solution, or what a reader must know before using the one that it has.
func (q *Question) note(r *Row) string {
	at := func(p point) string { return table.Brief(p.value) + " at " + q.setting(p.x) }
	var notes []string
	add := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	if r.outcome == noValue {
		return q.Measure.Name + " has no value at any " + q.Key.Name + " that was tried"
	}
	first, last := r.scanned[0], r.scanned[len(r.scanned)-1]
	add(r.outcome == flat, "no solution: it can't be told from the target anywhere from %s to %s",
		q.setting(first.x), number(last.x))
	add(r.outcome == notReached && first.value < q.Target, "never reached: it stays below the target, from %s to %s",
		at(first), at(last))
	add(r.outcome == notReached && first.value > q.Target, "never reached: it stays above the target, from %s to %s",
		at(first), at(last))
	if r.turn != nil {
		add(true, "not monotone: it goes from %s through %s to %s", at(first), at(*r.turn), at(last))
	}
	add(r.outcome == notMonotone && r.turn == nil, "not monotone: it crosses the target more than once")
	add(r.outcome == solved && math.IsNaN(r.low+r.high), "the interval runs past the values that were tried")
	add(r.falsePower && q.Measure != q.Scenario.Measures.Merit, // A run's own note says as much of a merit.
		"it doesn't hold its level there, so this is not power")
	add(r.outcome == solved && r.Holds == unknown, "it would take more replicates to tell whether it holds its level")
	add(r.remark != "", "%s", r.remark)
	return strings.Join(notes, "; ")
}

type column = table.Column[*Row]

// otherKeys are the keys that tell the searches of one statistic apart.
func (s *Solution) otherKeys() (keys []*scenario.Key) {
	for _, axis := range s.Scenario.Axes {
		keys = append(keys, axis.Keys...)
	}
	followsCommand := func(r *Row) bool { return s.Scenario.FollowsCommand(r.Series) }
	if !s.Scenario.Sweeps(scenario.ImputationKey) && slices.ContainsFunc(s.Rows, followsCommand) {
		keys = append(keys, scenario.ImputationKey)
	}
	return keys
}

// whichColumns say which search a row is: the other keys, and the statistic.
func (s *Solution) whichColumns() (columns []column) {
	for _, key := range s.keys {
		value := func(r *Row) string { return s.Scenario.ValueFor(r.Cell, r.Series, key).String() }
		columns = append(columns, column{Name: key.Name, Value: value})
	}
	if s.sweepsAlpha() {
		columns = append(columns, column{Name: "alpha", Value: func(r *Row) string { return r.Series.Alpha.String() }})
	}
	statistic := func(r *Row) string { return table.Text(r.Series.Statistic) }
	return append(columns, column{Name: "statistic", Value: statistic})
}

func (s *Solution) sweepsAlpha() bool { return len(s.Scenario.Values(scenario.AlphaKey)) > 1 }

func numberColumn(name string, value func(*Row) float64) column {
	return column{Name: name, Value: func(r *Row) string { return number(value(r)) }}
}

var levelColumn = numberColumn("level", func(r *Row) float64 { return r.Level })

// WriteCSV writes solve.csv.
func (s *Solution) WriteCSV(w io.Writer) error {
	return table.Write(w, append(s.whichColumns(), levelColumn,
		column{Name: "key", Value: func(*Row) string { return s.Key.Name }},
		numberColumn("solution", func(r *Row) float64 { return r.solution }),
		numberColumn("solution_low", func(r *Row) float64 { return r.low }),
		numberColumn("solution_high", func(r *Row) float64 { return r.high }),
		table.MeasureColumn("achieved", func(r *Row) float64 { return r.Achieved.Value }),
		table.MeasureColumn("achieved_mcse", func(r *Row) float64 { return r.Achieved.MCSE }),
		column{Name: "holds_level", Value: func(r *Row) string { return r.Holds.value }},
		column{Name: "note", Value: s.note},
	), slices.Values(s.Rows))
}

// readersColumns are those of a table for a reader.
func (s *Solution) readersColumns() []column {
	columns := s.whichColumns()
	if len(s.Scenario.Levels) > 1 {
		columns = append(columns, levelColumn)
	}
	ifSolved := func(name string, text func(*Row) string) column {
		return column{Name: name, Value: func(r *Row) string {
			if r.outcome != solved {
				return table.NA
			}
			return text(r)
		}}
	}
	achieved := ifSolved("achieved ± MCSE", func(r *Row) string {
		return table.PlusMinus(r.Achieved.Value, r.Achieved.MCSE)
	})
	achieved.Number = func(r *Row) float64 { return r.Achieved.Value }
	return append(columns,
		numberColumn(s.Key.Name, func(r *Row) float64 { return r.solution }),
		ifSolved("95% interval", func(r *Row) string { return number(r.low) + " to " + number(r.high) }),
		achieved,
		ifSolved("holds level", func(r *Row) string { return r.Holds.word }),
	)
}

// name says which search a row is, in a sentence.
func (s *Solution) name(r *Row) string {
	name := s.seriesName(r)
	if where := s.where(r); where != "" {
		name += " (" + where + ")"
	}
	return name
}

func (s *Solution) seriesName(r *Row) string {
	if s.sweepsAlpha() {
		return r.Series.String()
	}
	return r.Series.Statistic
}

// where words a row's setting of the other keys. It is empty if there is only one.
func (s *Solution) where(r *Row) string {
	var parts []string
	for _, key := range s.keys {
		parts = append(parts, key.Describe(s.Scenario.ValueFor(r.Cell, r.Series, key)))
	}
	if len(s.Scenario.Levels) > 1 {
		parts = append(parts, scenario.LevelKey.Describe(scenario.Value{Number: r.Level}))
	}
	return strings.Join(parts, ", ")
}

// design says what was simulated, over all the values of the key that were tried.
func (s *Solution) design() string {
	shown, level := *s.Scenario, ""
	shown.Cells = s.tried
	if len(shown.Levels) == 1 && s.Key != scenario.LevelKey {
		level = fmt.Sprintf(", at level %v", shown.Levels[0])
	}
	return fmt.Sprintf("%s %s Each value near the target had %s, from seed %d%s, and each solution as many fresh ones.",
		shown.ImputerText(), shown.DataBrief(), table.Plural(shown.Replicates, shown.Noun()), shown.Seed, level)
}

// advice tells what to do about rows with no solution, if there are any.
func (s *Solution) advice() string {
	if slices.ContainsFunc(s.Rows, func(r *Row) bool { return r.outcome != solved }) {
		return "To search other values, or one side of a turn, give --between A,B."
	}
	return ""
}

// Terminal is what the command prints. csvPath is where the whole table is.
func (s *Solution) Terminal(csvPath string) string {
	const mostRows = 40
	rows := s.Rows[:min(len(s.Rows), mostRows)]
	text := table.Wrap(s.title()+".", "") + table.Wrap(s.design(), "") + "\n" +
		table.NewGrid(s.readersColumns(), rows).String()
	if len(s.Rows) > mostRows {
		text += table.Wrap(fmt.Sprintf("… and %s more in %s", table.Grouped(len(s.Rows)-mostRows), csvPath), "")
	}
	var notes string
	for _, row := range rows {
		if note := s.note(row); note != "" {
			notes += table.Wrap(s.name(row)+": "+note+".", "  ")
		}
	}
	if advice := s.advice(); advice != "" {
		notes += table.Wrap(advice, "")
	}
	if notes != "" {
		text += "\n" + notes
	}
	return text
}
