package screen

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// smallClass is the size at and under which q can be liberal.
const smallClass = 30

// WriteCSV writes a ranking.
func (t *Table) WriteCSV(w io.Writer, ranking []*Feature) error {
	measure := table.MeasureColumn[*Feature]
	return table.Write(w, []table.Column[*Feature]{
		{Name: "feature", Value: func(f *Feature) string { return table.Text(f.Name) }},
		{Name: "helper", Value: func(f *Feature) string { return cmp.Or(table.Text(f.Helper), table.NA) }},
		{Name: "n_1", Value: func(*Feature) string { return table.Count(int64(t.Sizes[0])) }},
		{Name: "n_2", Value: func(*Feature) string { return table.Count(int64(t.Sizes[1])) }},
		{Name: "observed_1", Value: func(f *Feature) string { return table.Count(f.Observed[0]) }},
		{Name: "observed_2", Value: func(f *Feature) string { return table.Count(f.Observed[1]) }},
		measure("correlation", func(f *Feature) float64 { return f.Correlation }),
		measure("difference", func(f *Feature) float64 { return f.Difference }),
		measure("t", func(f *Feature) float64 { return f.T }),
		measure("df", func(f *Feature) float64 { return f.DF }),
		measure("p", func(f *Feature) float64 { return f.P }),
		measure("q", func(f *Feature) float64 { return f.Q }),
		measure("p_complete_case", func(f *Feature) float64 { return f.PCompleteCase }),
		measure("p_naive", func(f *Feature) float64 { return f.PNaive }),
		measure("p_eq16", func(f *Feature) float64 { return f.PEq16 }),
		measure("p_eq27", func(f *Feature) float64 { return f.PEq27 }),
		{Name: "note", Value: func(f *Feature) string { return strings.Join(f.Notes, "; ") }},
	}, slices.Values(ranking))
}

// Warnings are what a user must know before trusting the ranking.
func (t *Table) Warnings() (warnings []string) {
	sparse := 0
	for _, c := range t.features {
		if fewest := min(c.classes[0].Observed, c.classes[1].Observed); fewest >= 2 && fewest <= smallClass {
			sparse++
		}
	}
	if smallest := min(t.Sizes[0], t.Sizes[1]); smallest <= smallClass {
		warnings = append(warnings, fmt.Sprintf("a class has only %s. At %d or fewer, q can be liberal: a false discovery rate of 0.06 to 0.09 at 0.05", table.Plural(smallest, "row"), smallClass))
	} else if sparse > 0 {
		warnings = append(warnings, fmt.Sprintf("a class has %d or fewer observed rows in %s. There p and q can be liberal, most of all for a skewed feature in unequal classes", smallClass, table.Plural(sparse, "feature")))
	}
	return append(warnings, t.mixedColumns[:min(len(t.mixedColumns), mostFaults)]...)
}

// LeftOut counts the rows and columns that were not used, after a space, or is empty.
func (t *Table) LeftOut() string {
	var parts []string
	if t.unlabelled > 0 {
		parts = append(parts, table.Plural(t.unlabelled, "row")+" with no label")
	}
	if t.inOthers > 0 {
		parts = append(parts, table.Plural(t.inOthers, "row")+" of other classes")
	}
	if len(t.textColumns) > 0 {
		parts = append(parts, fmt.Sprintf("%s (%s)", table.Plural(len(t.textColumns), "text column"), input.Shorten(strings.Join(t.textColumns, ", "), 200)))
	}
	if t.indexColumns > 0 {
		parts = append(parts, table.Plural(t.indexColumns, "unnamed column"))
	}
	if parts == nil {
		return ""
	}
	return " Left out: " + strings.Join(parts, "; ") + "."
}

// Terminal is the top of a ranking, with what was done and what it means at a level.
func (t *Table) Terminal(ranking []*Feature, level float64) string {
	const mostRows = 15
	top := ranking[:min(len(ranking), mostRows)]
	text := table.Wrap(fmt.Sprintf("%s against %s. Class 1 is %s (n = %d) and class 2 is %s (n = %d).%s", table.Plural(len(ranking), "feature"),
		input.Quote(t.Target), input.Quote(t.Labels[0]), t.Sizes[0], input.Quote(t.Labels[1]), t.Sizes[1], t.LeftOut()), "") + "\n" + t.grid(top).String()
	if len(ranking) > len(top) {
		text += fmt.Sprintf("… and %s more; --out FILE writes them all.\n", table.Grouped(len(ranking)-len(top)))
	}
	for _, f := range top {
		if len(f.Notes) > 0 {
			text += table.Wrap("* "+input.Shorten(f.Name, 40)+": "+strings.Join(f.Notes, "; "), "  ")
		}
	}

	var selected, discoveries, naiveOnly int
	for _, f := range ranking {
		if f.P < level {
			selected++
		} else if f.PNaive < level {
			naiveOnly++
		}
		if f.Q < level {
			discoveries++
		}
	}
	result := fmt.Sprintf("At level %v, p selects %s and q selects %d.", level, table.Plural(selected, "feature"), discoveries)
	method := "With no --helper, nothing is imputed, and p is Welch's test on the observed rows."
	if t.helper != nil {
		result += fmt.Sprintf(" The naive test would have selected %s that p does not.", table.Plural(naiveOnly, "feature"))
		method = fmt.Sprintf("p is two_phase's, with the helper %s (r is its correlation), where a feature has gaps and 7 observed rows a class; otherwise Welch's. "+
			"p_naive, p_eq16 and p_eq27 use class-term imputation without noise, as a table with the label in it usually gets.", input.Quote(t.helper.name))
	} else if slices.ContainsFunc(t.features, (*column).hasGaps) {
		method += " " + t.suggester.advice()
	}
	return text + "\n" + table.Wrap(result, "") + table.Wrap(method, "")
}

func (t *Table) grid(features []*Feature) table.Grid {
	number := func(name, format string, value func(*Feature) float64) table.Column[*Feature] {
		return table.Column[*Feature]{Name: name, Value: func(f *Feature) string {
			return strings.Replace(fmt.Sprintf(format, value(f)), "NaN", table.NA, 1)
		}}
	}
	columns := []table.Column[*Feature]{
		{Name: "feature", Value: func(f *Feature) string { return input.Shorten(f.Name, 18) + strings.Repeat("*", min(len(f.Notes), 1)) }},
		{Name: "gaps", Value: func(f *Feature) string {
			return fmt.Sprintf("%.0f%%", 100-100*float64(f.Observed[0]+f.Observed[1])/float64(t.Sizes[0]+t.Sizes[1]))
		}},
		number("difference", "%.4g", func(f *Feature) float64 { return f.Difference }),
		number("p", "%.2g", func(f *Feature) float64 { return f.P }),
		number("q", "%.2g", func(f *Feature) float64 { return f.Q }),
	}
	if t.helper != nil {
		columns = append(columns, number("p_naive", "%.2g", func(f *Feature) float64 { return f.PNaive }),
			number("r", "%.2f", func(f *Feature) float64 { return f.Correlation }))
	}
	return table.NewGrid(columns, features)
}
