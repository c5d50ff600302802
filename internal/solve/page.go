package solve

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/plots"
)

// Stage stages solve.csv, the figure, solve.html and solve.json. command is the user's program, or nil.
func (s *Solution) Stage(ctx context.Context, out *publish.Output, command []string) error {
	return out.Stage(ctx, publish.Results{
		Table: s.WriteCSV,
		Page: func() (page.Page, []figures.Figure) {
			drawn := s.figures()
			return s.page(drawn, out.Origin), drawn
		},
		Record: out.ScenarioRecord(s.Scenario, command),
	})
}

const methodText = "Method. The key is scanned, and then bisected. The solution is the least whole value, or the " +
	"root, at which the measure reaches the target. Its 95% interval holds the values that the simulation can't tell " +
	"from it. What is achieved comes from fresh data, so the search's luck is not in it. Whether a test holds its " +
	"level is judged at the solution: for power, with μ₂ set to μ₁, and for tables, by the false discovery rate."

func (s *Solution) page(drawn []figures.Figure, origin report.Origin) page.Page {
	columns := append(s.readersColumns(), column{Name: "note", Value: s.note})
	return page.Page{
		Title: s.title(), Lead: s.findings(),
		Links: []page.Link{{Text: "All rows and columns: solve.csv", Path: "solve.csv"}},
		Sections: []page.Section{
			{Title: "Warnings", Paragraphs: report.Warnings(s.Scenario)},
			{Title: "Figure", Figures: report.Pictures("", drawn...)},
			{Title: "Results", Listing: page.NewListing(columns, s.Rows, "in the order of the grid", "solve.csv")},
			{Title: "Design", Paragraphs: []string{s.design(), methodText}},
			report.Reproduction(s.Scenario, origin, "solve.json"),
		},
	}
}

// findings give each answer in a sentence or, where there are many, count them.
func (s *Solution) findings() (paragraphs []string) {
	const mostSentences = 6
	solutions := map[holding]int{}
	for _, r := range s.Rows {
		text := fmt.Sprintf("%s: %s.", s.name(r), s.note(r))
		if r.outcome == solved {
			text = fmt.Sprintf("%s reaches it at %s (95%% interval %s to %s). %s",
				s.name(r), s.setting(r.solution), number(r.low), number(r.high), r.Holds.sentence)
			solutions[r.Holds]++
		}
		paragraphs = append(paragraphs, text)
	}
	if len(paragraphs) > mostSentences {
		paragraphs = []string{fmt.Sprintf("The target is reached in %d of %s. At the solution, the test holds its "+
			"level in %d and fails to in %d, and the run can't tell in %d.",
			solutions[holds]+solutions[fails]+solutions[unknown], table.Plural(len(s.Rows), "row"),
			solutions[holds], solutions[fails], solutions[unknown])}
	}
	if advice := s.advice(); advice != "" {
		paragraphs = append(paragraphs, advice)
	}
	return paragraphs
}

// figures draws every search's points, with a panel for each setting of the other keys. It is empty if there are none.
func (s *Solution) figures() []figures.Figure {
	const mostPanels, mostCurves, longestTitle, mostNamed = 12, 12, 120, 4
	chart := plots.Curves{
		XLabel: s.Key.Label, YLabel: s.Measure.Label,
		Marks: plots.Marks{Reference: "Target", Hollow: "Solution, on fresh data"},
	}
	var names, liberal []string
	farthest, left := s.farthestDrawn(), 0
	for _, r := range s.Rows {
		title, name := s.where(r), s.seriesName(r)
		panel := slices.IndexFunc(chart.Panels, func(p plots.Panel) bool { return p.Title == title })
		isNew := !slices.Contains(names, name)
		if len(r.scanned) == 0 || panel < 0 && len(chart.Panels) == mostPanels || isNew && len(names) == mostCurves {
			left++
			continue
		}
		if panel < 0 {
			panel = len(chart.Panels)
			chart.Panels = append(chart.Panels, plots.Panel{Title: title, Target: plots.Line(s.Target)})
		}
		if isNew {
			names = append(names, name)
		}
		if r.falsePower {
			liberal = append(liberal, s.name(r))
		}
		curve := plots.Series{Label: name, Style: plots.Style(slices.Index(names, name)), Points: r.curve(farthest)}
		chart.Panels[panel].Series = append(chart.Panels[panel].Series, curve)
	}
	if chart.Panels == nil {
		return nil
	}
	var notPower, omitted string
	if len(liberal) > mostNamed {
		liberal = []string{fmt.Sprintf("%d of these curves, which solve.csv marks", len(liberal))}
	}
	if liberal != nil {
		notPower = "The level is not held, so this is not power, in " + table.List(liberal) + "."
	}
	if left > 0 {
		omitted = fmt.Sprintf("The figure leaves out %s of solve.csv.", table.Plural(left, "row"))
	}
	return []figures.Figure{{
		Name: "solve",
		Alt:  fmt.Sprintf("%s against %s for each statistic, with the target.", s.Measure.Label, s.Key.Name),
		Figure: plots.Figure{
			Title:   input.Shorten(s.title(), longestTitle),
			Caption: view.Sentences("Bars are 95% intervals.", notPower, s.design(), omitted),
			Chart:   chart,
		},
	}}
}

// farthestDrawn is the greatest value that a successful search tried. One that failed may have gone far beyond it,
// which would squeeze the rest of the figure into a corner.
func (s *Solution) farthestDrawn() float64 {
	farthest := math.Inf(-1)
	for _, r := range s.Rows {
		if r.outcome == solved {
			farthest = max(farthest, r.scanned[len(r.scanned)-1].x)
		}
	}
	if math.IsInf(farthest, -1) {
		return math.Inf(1)
	}
	return farthest
}

// curve is a row's scanned points up to a value of the key, with the fresh one at its solution. The bisection's points
// would only hide that one.
func (r *Row) curve(farthest float64) (points []plots.Point) {
	for _, p := range r.scanned {
		if p.x <= farthest && p.x != r.solution {
			points = append(points, plots.Point{X: p.x, Y: p.value, Low: p.low, High: p.high})
		}
	}
	if r.outcome == solved {
		low, high := r.Achieved.Interval(measure.Z95)
		points = append(points, plots.Point{X: r.solution, Y: r.Achieved.Value, Low: low, High: high, Hollow: true})
	}
	slices.SortFunc(points, func(a, b plots.Point) int { return cmp.Compare(a.X, b.X) })
	return points
}
