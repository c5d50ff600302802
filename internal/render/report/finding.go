package report

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/study/summary"
)

// mostValues is how many values of a numeric key get a line of their own. More are counted in ranges.
const mostValues = 12

// finding is a run's verdicts, counted in all and by the value of each key.
type finding struct {
	all  view.Counts
	keys []keyCounts // The swept keys, from the one that matters most, and then the statistic.
}

type keyCounts struct {
	name     string
	values   []string // As in "20".
	settings []string // As in "n = 20".
	counts   []view.Counts
}

func newFinding(r view.Run) finding {
	f := finding{all: view.Counts{}}
	for _, b := range r.Breakdowns(mostValues) {
		key := keyCounts{name: view.KeyNames(r.Axes[b.Axis]), counts: b.Counts}
		for bin := range b.Bins.Len() {
			key.values = append(key.values, b.Bins.Values(bin))
			key.settings = append(key.settings, b.Bins.Describe(bin))
		}
		f.keys = append(f.keys, key)
	}
	statistics := keyCounts{name: "statistic", values: r.Summary.Statistics}
	byName := map[string]view.Counts{}
	for _, name := range r.Summary.Statistics {
		byName[name] = view.Counts{}
		statistics.counts = append(statistics.counts, byName[name])
	}
	for _, row := range r.Rows() {
		f.all.Add(row)
		byName[row.Series.Statistic].Add(row)
	}
	f.keys = append(f.keys, statistics)
	return f
}

// sentences state the finding.
func (f finding) sentences() string {
	return view.Sentences(
		fmt.Sprintf("Verdicts over %s: %s.", table.Plural(f.all.Total(), "row"), f.all),
		f.byStatistic(), f.byLeadingKey(), f.all.Legend())
}

// fault is the verdict that most needs explaining.
func (f finding) fault() view.Judgement {
	if f.all[view.Liberal] > 0 {
		return view.Liberal
	}
	return view.Conservative
}

func (f finding) byStatistic() string {
	const mostNamed = 16
	statistics := f.keys[len(f.keys)-1]
	var faulty []string
	for i, counts := range statistics.counts {
		if count := counts[view.Liberal]; count > 0 {
			faulty = append(faulty, fmt.Sprintf("%s (%s of %s)",
				statistics.values[i], table.Grouped(count), table.Plural(counts.Judged(), "row")))
		}
	}
	if len(faulty) == 0 || len(faulty) > mostNamed {
		return ""
	}
	return "The liberal rows belong to " + table.List(faulty) + "."
}

// byLeadingKey sets the best value of the key that matters most against its worst.
func (f finding) byLeadingKey() string {
	if len(f.keys) < 2 {
		return ""
	}
	key, fault := f.keys[0], f.fault()
	bins := slices.DeleteFunc(view.Steps(len(key.counts)), func(bin int) bool { return key.counts[bin].Judged() == 0 })
	share := func(bin int) float64 { return float64(key.counts[bin][fault]) / float64(key.counts[bin].Judged()) }
	slices.SortStableFunc(bins, func(a, b int) int { return cmp.Compare(share(b), share(a)) })
	if len(bins) < 2 || share(bins[0]) == share(bins[len(bins)-1]) {
		return ""
	}
	if only := key.onlyWhere(bins, fault); only != "" {
		return only
	}
	count := func(bin int) string {
		counts := key.counts[bin]
		return fmt.Sprintf("%s of %s (%s)", table.Grouped(counts[fault]), table.Plural(counts.Judged(), "row"),
			key.settings[bin])
	}
	most := ""
	if len(f.keys) > 2 {
		most = " most"
	}
	return fmt.Sprintf("The share of %s rows changes%s with %s: from %s to %s.",
		fault, most, key.name, count(bins[len(bins)-1]), count(bins[0]))
}

// onlyWhere names the values that have a fault, if several have none: any one of those would be a chance pick.
func (k keyCounts) onlyWhere(bins []int, fault view.Judgement) string {
	const mostNamed = 16
	var faulty []string
	for _, bin := range slices.Sorted(slices.Values(bins)) {
		if k.counts[bin][fault] > 0 {
			faulty = append(faulty, k.values[bin])
		}
	}
	if len(bins)-len(faulty) < 2 || len(faulty) > mostNamed {
		return ""
	}
	return fmt.Sprintf("Rows are %s only where %s is %s.", fault, k.name, table.Either(faulty))
}

// section has a line for each value of each key. With nothing swept, the results say it all.
func (f finding) section() page.Section {
	if len(f.keys) < 2 {
		return page.Section{}
	}
	shown := f.all.Judgements()
	grid := table.Grid{Header: []string{"key", "value"}}
	for _, judgement := range shown {
		grid.Header = append(grid.Header, string(judgement))
	}
	for _, key := range f.keys {
		for i, counts := range key.counts {
			line := []string{key.name, key.values[i]}
			for _, judgement := range shown {
				line = append(line, countAndShare(counts[judgement], counts.Total()))
			}
			grid.Rows = append(grid.Rows, line)
		}
	}
	text := "Each line counts the rows that have one value of a key."
	if len(f.keys) > 2 && f.all[f.fault()] > 0 {
		text += fmt.Sprintf(" The swept keys are in order of how much they change the share of %s rows.", f.fault())
	}
	return page.Section{ID: "verdicts", Title: "Verdicts by key", Paragraphs: []string{text}, Table: grid}
}

// countAndShare never rounds some to none, or most to all.
func countAndShare(count, total int) string {
	if count == 0 {
		return "0"
	}
	percent := (200*count + total) / (2 * total)
	if count < total {
		percent = min(percent, 99)
	}
	if percent == 0 {
		return table.Grouped(count) + " (<1%)"
	}
	return fmt.Sprintf("%s (%d%%)", table.Grouped(count), percent)
}

// undercoverage names the worst interval where μ₁ ≠ μ₂, if any misses more often than its level allows.
// A test can hold its level and still have such an interval.
func undercoverage(s *summary.Summary) string {
	var worst *summary.Row
	rows, mostExcess := 0, 0.0
	for row := range s.Rows() {
		_, highest := row.Interval(measure.Coverage)
		_, allowed := measure.BradleyBand(row.Level)
		if excess := (1 - highest) / allowed; row.Verdict == measure.Power && excess > 1 {
			rows++
			if excess > mostExcess {
				worst, mostExcess = row, excess
			}
		}
	}
	if worst == nil {
		return ""
	}
	coverage := worst.Of(measure.Coverage)
	return fmt.Sprintf("In %s with μ₁ ≠ μ₂, the confidence interval covers too seldom. In %s, "+
		"its coverage is %s, where it should be %s.",
		table.Plural(rows, "row"), worst.Name(), table.PlusMinus(coverage.Value, coverage.MCSE),
		table.Measure(1-worst.Level))
}
