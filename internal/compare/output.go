package compare

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/list"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/study/summary"
)

// row is one entrant under one condition.
type row struct {
	*Entrant
	*result
	condition   condition
	recommended bool
}

// rows are in the order of compare.csv.
func (c *Comparison) rows() (rows []row) {
	for i, condition := range c.conditions {
		winner := c.winner(condition.reading)
		for _, e := range c.Entrants {
			rows = append(rows, row{e, &e.results[i], condition, e == winner})
		}
	}
	return rows
}

// WriteCSV writes compare.csv.
func (c *Comparison) WriteCSV(w io.Writer) error {
	type column = table.Column[row]
	note := func(r row) string {
		if !measure.Enough(r.Defined(), c.Level) {
			return "too few replicates for a verdict at this level"
		}
		return ""
	}
	columns := slices.Concat(
		[]column{
			{Name: "gaps", Value: func(r row) string { return r.condition.String() }},
			{Name: "imputation", Value: func(r row) string { return table.Text(r.Imputation) }},
			{Name: "statistic", Value: func(r row) string { return table.Text(r.Statistic) }},
			table.MeasureColumn("level", func(row) float64 { return c.Level }),
		},
		summary.MeasureColumns(measure.Tables, func(r row) *measure.Measures { return &r.Measures }),
		[]column{
			{Name: "note", Value: note},
			{Name: "recommended", Value: func(r row) string { return strconv.FormatBool(r.recommended) }},
		},
	)
	return table.Write(w, columns, slices.Values(c.rows()))
}

// shortlist keeps the printed table small. It has every test without an imputer, every winner, and each imputer with
// the test that suits it best. Those that pass come first, by sensitivity.
func (c *Comparison) shortlist() []standing {
	shown := list.Where(c.Entrants, func(e *Entrant) bool {
		wins := slices.ContainsFunc(c.readings(), func(r Reading) bool { return c.winner(r) == e })
		return !e.imputes() || wins || c.choose(c.sharingImputer(e), c.readings()...).Entrant == e
	})
	return c.rank(shown, c.readings()...)
}

// grid gives the shortlist's worst rates under each reading.
func (c *Comparison) grid() table.Grid {
	grid := table.Grid{Header: []string{"pipeline"}}
	for _, reading := range c.readings() {
		prefix := string(reading) + ": "
		if reading == complete {
			prefix = ""
		}
		grid.Header = append(grid.Header, prefix+"false", "found")
	}
	grid.Header = append(grid.Header, "verdict")
	for _, overall := range c.shortlist() {
		line := []string{overall.String()}
		for _, reading := range c.readings() {
			s := c.judge(overall.Entrant, reading)
			found := s.leastFound()
			if s.verdict == measure.Liberal {
				found = "–" // What it finds is no merit.
			}
			line = append(line, table.Percent(s.highestFDR()), found)
		}
		verdict := string(overall.verdict)
		if failing := c.failing(overall.Entrant); len(failing) == 1 && len(c.readings()) > 1 {
			verdict += " if " + string(failing[0])
		}
		grid.Rows = append(grid.Rows, append(line, verdict))
	}
	return grid
}

// legend explains the grid.
func (c *Comparison) legend() string {
	text := "“False” is the share of discoveries that were false, and “found” the share of planted differences found."
	if c.model.gaps.unequal() {
		text += " Each is the worse of the rates with equal gaps and with unequal ones."
	}
	if len(c.shortlist()) < len(c.Entrants) {
		text += " Each imputer is shown with its best test, so some pipelines are left out; --out writes them all."
	}
	return text
}

// lead is the answer: what to use, how the user's command did, what to avoid, and what may undo all that.
func (c *Comparison) lead() []string {
	return append(c.answer(), view.Sentences(c.commandFared(), c.avoid(), c.unequalGapsFinding(), c.fewNulls()))
}

func (c *Comparison) builtIn() []*Entrant {
	return list.Where(c.Entrants, func(e *Entrant) bool { return !e.isCommand() })
}

// commands gives the line that runs the best built-in pipeline, or one for each reading where they disagree. If a third
// is then the best for a user who can't tell the reading, that comes first. screenLine words one.
// The comments have no apostrophe, since zsh would take a pasted one for a quote.
func (c *Comparison) commands(screenLine func(imputer, test string) string) string {
	command := func(s standing) string { return screenLine(s.Imputation, s.Statistic) }
	advised, overall := c.advise(c.builtIn()), c.choose(c.builtIn(), c.readings()...)
	if len(advised) == 1 {
		return command(advised[0])
	}
	isOverall := func(s standing) bool { return overall.passes && s.Entrant == overall.Entrant }
	var lines []string
	if overall.passes && !slices.ContainsFunc(advised, isOverall) {
		lines = append(lines, "# If you cannot tell:", command(overall))
	}
	for _, s := range advised {
		when := s.readings[0].condition()
		if isOverall(s) {
			when += ", or you cannot tell"
		}
		lines = append(lines, "# If "+when+":", command(s))
	}
	return strings.Join(lines, "\n")
}

// Terminal is what the command prints. screenLine words the command that runs a pipeline on the table.
func (c *Comparison) Terminal(screenLine func(imputer, test string) string) string {
	var blocks []string
	for _, paragraph := range c.lead() {
		blocks = append(blocks, table.Wrap(paragraph, ""))
	}
	blocks = append(blocks, c.grid().String())
	blocks = append(blocks, table.Wrap(view.Sentences(c.legend(), c.design()), ""))
	blocks = append(blocks, table.Wrap(view.Sentences(c.findings(), c.limits()), ""))
	return strings.Join(blocks, "\n") + "\n" + c.invitation() + "\n" + c.commands(screenLine) + "\n"
}

// invitation introduces the commands.
func (c *Comparison) invitation() string {
	if slices.ContainsFunc(c.advise(c.builtIn()), func(s standing) bool { return !s.passes }) {
		return "To run the best or, where none passes, the least liberal built-in pipeline:"
	}
	return "To run the best built-in pipeline on your table:"
}
