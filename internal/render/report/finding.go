package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/study/summary"
)

const (
	mostValues = 12 // The values of a numeric key that get a line of their own. More are counted in ranges.
	mostNamed  = 16 // The names that a sentence may list.
)

// finding is a run's verdicts, counted in all, by statistic, and by the value of each key.
type finding struct {
	all        summary.Counts
	names      []string
	statistics map[string]summary.Counts
	keys       []view.Breakdown // From the key that matters most.
}

func newFinding(r view.Run) finding {
	f := finding{summary.Counts{}, r.Summary.Statistics, map[string]summary.Counts{}, r.Breakdowns(mostValues)}
	for _, name := range f.names {
		f.statistics[name] = summary.Counts{}
	}
	for row := range r.Summary.Rows() {
		if !r.Summary.Repeats(row.Cell, row.Series) {
			f.all.Add(row)
			f.statistics[row.Series.Statistic].Add(row)
		}
	}
	return f
}

// sentences state the finding.
func (f finding) sentences() string {
	return view.Sentences(
		fmt.Sprintf("Verdicts over %s: %s.", table.Plural(f.all.Total(), "row"), f.all),
		f.byLeadingKey(), f.all.Legend())
}

// fault is the verdict that most needs explaining.
func (f finding) fault() measure.Verdict {
	if f.all[measure.Liberal] > 0 {
		return measure.Liberal
	}
	return measure.Conservative
}

func outOf(counts summary.Counts, verdict measure.Verdict) string {
	return table.Grouped(counts[verdict]) + " of " + table.Plural(counts.Judged(), "row")
}

// byLeadingKey says how the fault depends on the key that matters most. If several of its values have no fault, it
// names those that have one. Otherwise it sets the best value against the worst.
func (f finding) byLeadingKey() string {
	if len(f.keys) == 0 {
		return ""
	}
	key, fault := f.keys[0], f.fault()
	var bins []int
	var faulty []string
	for bin, counts := range key.Counts {
		if counts.Judged() > 0 {
			bins = append(bins, bin)
		}
		if counts[fault] > 0 {
			faulty = append(faulty, key.Values(bin))
		}
	}
	share := func(bin int) float64 { return float64(key.Counts[bin][fault]) / float64(key.Counts[bin].Judged()) }
	slices.SortStableFunc(bins, func(a, b int) int { return cmp.Compare(share(b), share(a)) })
	switch {
	case len(bins) < 2 || share(bins[0]) == share(bins[len(bins)-1]):
		return ""
	case len(bins)-len(faulty) >= 2 && len(faulty) <= mostNamed:
		return fmt.Sprintf("Rows are %s only where %s is %s.", fault, key.Name, table.Either(faulty))
	}
	changes := "changes"
	if len(f.keys) > 1 {
		changes = "changes most"
	}
	at := func(bin int) string { return outOf(key.Counts[bin], fault) + " (" + key.Describe(bin) + ")" }
	return fmt.Sprintf("The share of %s rows %s with %s: from %s to %s.",
		fault, changes, key.Name, at(bins[len(bins)-1]), at(bins[0]))
}

// section has a line for each value of each key. With nothing swept, the results say it all.
func (f finding) section() page.Section {
	if len(f.keys) == 0 {
		return page.Section{}
	}
	grid := table.Grid{Header: []string{"key", "value"}}
	for _, judgement := range f.all.Judgements() {
		grid.Header = append(grid.Header, string(judgement))
	}
	add := func(key, value string, counts summary.Counts) {
		line := []string{key, value}
		for _, judgement := range f.all.Judgements() {
			line = append(line, countAndShare(counts[judgement], counts.Total()))
		}
		grid.Rows = append(grid.Rows, line)
	}
	for _, key := range f.keys {
		for bin, counts := range key.Counts {
			add(key.Name, key.Values(bin), counts)
		}
	}
	for _, name := range f.names {
		add("statistic", name, f.statistics[name])
	}
	text := "Each line counts the rows that have one value of a key."
	if len(f.keys) > 1 && f.all[f.fault()] > 0 {
		text += fmt.Sprintf(" The swept keys are in order of how much they change the share of %s rows.", f.fault())
	}
	return page.Section{ID: "verdicts", Title: "Verdicts by key", Paragraphs: []string{text}, Table: grid}
}

// countAndShare gives a count with its percentage.
func countAndShare(count, total int) string {
	if count == 0 {
		return "0"
	}
	return table.Grouped(count) + " (" + table.Brief(math.Round(1000*float64(count)/float64(total))/10) + "%)"
}
