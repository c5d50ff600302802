package gate

import (
	"fmt"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/study/summary"
)

// Outcome is what a check found.
type Outcome struct {
	Passed                       int
	Failures, Undecided, Skipped Findings

	notes []string
}

// mostLines of one kind are kept and printed. A large grid can have millions.
const mostLines = 50

// Findings are those of one kind.
type Findings struct {
	Count int

	first []string
}

// add counts a finding, and words it only if it will be printed.
func (f *Findings) add(line func() string) {
	f.Count++
	if len(f.first) < mostLines {
		f.first = append(f.first, line())
	}
}

func (f *Findings) about(row *summary.Row, format string, args ...any) {
	f.add(func() string { return row.Name() + ": " + fmt.Sprintf(format, args...) })
}

func (f *Findings) print(text *strings.Builder, tag string) {
	for _, line := range f.first {
		fmt.Fprintln(text, tag, table.Printable(line))
	}
	if more := f.Count - len(f.first); more > 0 {
		fmt.Fprintf(text, "%s … and %s more\n", tag, table.Grouped(more))
	}
}

// usable fails a row that has no measures, since comparing nothing must not pass.
func (o *Outcome) usable(row *summary.Row) bool {
	if row.Verdict == measure.Undefined {
		o.Failures.about(row, "%d of %d replicates are undefined, so there is nothing to compare; "+
			"take such a cell out of the scenario, or give it more rows", row.Undefined, row.Replicates)
	}
	return row.Verdict != measure.Undefined
}

const fewRows = "a slope may be fitted on very few rows"

func (o *Outcome) skip(row *summary.Row, m *measure.Measure, why string) {
	o.Skipped.about(row, "%s is unreliable, as %s", m.Name, why)
}

func (o *Outcome) note(format string, args ...any) {
	o.notes = append(o.notes, fmt.Sprintf(format, args...))
}

// String is the report for a terminal or a CI log. Each finding keeps to one line, for grep.
func (o *Outcome) String() string {
	var text strings.Builder
	o.Failures.print(&text, "FAIL")
	o.Undecided.print(&text, "UNDECIDED")
	o.Skipped.print(&text, "SKIPPED")
	for _, note := range o.notes {
		text.WriteString(table.Wrap(note, ""))
	}
	result := "passed"
	switch {
	case o.Failures.Count > 0:
		result = "failed"
	case o.Undecided.Count > 0:
		result = "is undecided"
	}
	fmt.Fprintf(&text, "The check %s: %d passed, %d failed, %d undecided, %d skipped.\n",
		result, o.Passed, o.Failures.Count, o.Undecided.Count, o.Skipped.Count)
	return text.String()
}
