package figures_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/plots"
)

// rowWith finds the first row of summary.csv that has some values, each given as "column=value".
func rowWith(t *testing.T, s *summary.Summary, values ...string) testkit.Record {
	t.Helper()
	for _, row := range testkit.Records(t, testkit.Written(t, s.WriteCSV)) {
		if !slices.ContainsFunc(values, func(pair string) bool {
			column, value, _ := strings.Cut(pair, "=")
			return row[column] != value
		}) {
			return row
		}
	}
	t.Fatalf("no row has %v", values)
	return nil
}

const digits = 1e-7

func TestOverlaidImputersKeepTheirRowsLabelsAndColours(t *testing.T) {
	s := testkit.Run(t, "n: [20, 50], imputation: [mean, pooled, by-class], statistics: [naive, complete_case], "+
		"replicates: 2000")
	r, err := view.Select(s, view.Selection{
		Where: []string{"imputation=pooled,by-class"}, Labels: []string{"by-class=Ours"},
	})
	testkit.Must(t, err)
	red := color.RGBA{R: 0xff, A: 0xff}
	figure := figures.Chosen(r, figures.Options{
		Together: scenario.ImputationKey, Colors: map[string]color.Color{"by-class": red},
	})[0]
	styled, _ := figure.Chart.(plots.Styled)
	panels := chartOf[plots.Curves](t, figure).Panels
	rows := map[string][]string{
		"pooled + Naive": {"imputation=pooled", "statistic=naive"},
		"Ours + Naive":   {"imputation=by-class", "statistic=naive"},
		"Complete case":  {"statistic=complete_case"},
	}
	if len(panels) != 1 || len(panels[0].Series) != len(rows) {
		t.Fatalf("the panels are %+v", panels)
	}
	for _, series := range panels[0].Series {
		want := rowWith(t, s, append(rows[series.Label], "n=50")...)
		testkit.Close(t, series.Label, series.Points[1].Y, want.Number("rejection_rate"), digits)
		if (styled.Looks[series.Style].Color == red) != (series.Label == "Ours + Naive") {
			t.Errorf("%s has the look %v", series.Label, styled.Looks[series.Style])
		}
	}
	testkit.Says(t, figure.Caption, "Imputation: pooled or by-class")
}

func TestSizeAndPowerHaveSeparateAxes(t *testing.T) {
	s := testkit.Run(t, "n: [20, 30, 50], mu_2: [0.5, 0], statistics: naive, replicates: 2000")
	drawn := figures.OfRun(view.Whole(s), s.Plot)
	for name, mean := range map[string]string{"size": "mu_2=0", "rejection-rate": "mu_2=0.5"} {
		panels := chartOf[plots.Curves](t, named(t, drawn, name)).Panels
		if len(panels) != 1 {
			t.Fatalf("%s has %d panels", name, len(panels))
		}
		want := rowWith(t, s, mean, "n=50").Number("rejection_rate")
		testkit.Close(t, name, panels[0].Series[0].Points[2].Y, want, digits)
	}
}

func TestATableRunSetsFalseDiscoveriesAgainstSensitivity(t *testing.T) {
	s := testkit.Run(t, "features: 60, n: 20, missing: [0.4, 0.5], imputation: [none, mean, class-mean], "+
		"statistics: [naive, welch, eq16], versus: {imputation: none, statistic: naive}, replicates: 1000")
	drawn := figures.OfRun(view.Whole(s), s.Plot)
	chart := chartOf[plots.Tradeoff](t, drawn[0])
	panel := chart.Panels[1]
	if panel.Title != "missing = 0.5" || panel.Limit != 0.05 || len(panel.Options) != 6 {
		t.Fatalf("the panel is %+v", panel)
	}
	for _, a := range panel.Options {
		for _, b := range panel.Options {
			if (a.Look.Marker == b.Look.Marker) != (a.ShapeLabel == b.ShapeLabel) ||
				(a.Look.Color == b.Look.Color) != (a.ColorLabel == b.ColorLabel) {
				t.Errorf("the looks of %s and %s don't follow their tests and imputers", a.Name, b.Name)
			}
		}
	}
	var best, ringed float64
	for _, option := range panel.Options {
		imputer, test, paired := strings.Cut(option.Name, " + ")
		if !paired {
			imputer, test = "none", option.Name
		}
		test = map[string]string{"Naive": "naive", "Welch": "welch", "Eq. 16": "eq16"}[test]
		row := rowWith(t, s, "missing=0.5", "imputation="+imputer, "statistic="+test)
		testkit.Close(t, option.Name, option.Cost, row.Number("fdr"), digits)
		testkit.Close(t, option.Name, option.Gain, row.Number("sensitivity"), digits)
		if option.Hollow != (row["verdict"] == "liberal") || imputer == "class-mean" && !option.Hollow {
			t.Errorf("%s is %s, and hollow is %v", option.Name, row["verdict"], option.Hollow)
		}
		if row["verdict"] == "controlled" {
			best = max(best, option.Gain)
		}
		if option.Ringed {
			ringed += option.Gain
		}
	}
	if best == 0 || ringed != best {
		t.Errorf("the ring is at %v, and the best that holds is at %v", ringed, best)
	}
	for _, name := range []string{"sensitivity", "sensitivity-difference"} {
		series := chartOf[plots.Curves](t, named(t, drawn, name)).Panels[0].Series
		if last := series[len(series)-1]; !last.Points[1].Hollow || series[0].Points[1].Hollow {
			t.Errorf("%s: only a liberal pipeline, such as %s, should be hollow", name, last.Label)
		}
	}
}

func TestNoImputationIsBlackEvenUnderTheUsersOwnTest(t *testing.T) {
	pipelines := []figures.Pipeline{{Test: "mine", Own: true}, {Imputer: "ours", Test: "mine", Own: true}}
	figure := figures.Tradeoff(0.05, []figures.Condition{{Pipelines: pipelines}})
	none := figure.Chart.(plots.Tradeoff).Panels[0].Options[0]
	if red, green, blue, _ := none.Look.Color.RGBA(); red+green+blue != 0 {
		t.Errorf("its colour is %v", none.Look.Color)
	}
}

func TestATradeoffOwnsUpToWhatItCannotShow(t *testing.T) {
	s := testkit.Run(t, "features: 60, n: 20, missing: 0.5, real: [0, 0.1], imputation: class-mean, "+
		"statistics: naive, replicates: 100")
	drawn := figures.OfRun(view.Whole(s), s.Plot)[0]
	testkit.Says(t, drawn.Caption, "no real feature")
	if option := chartOf[plots.Tradeoff](t, drawn).Panels[0].Options[0]; !option.Hollow {
		t.Errorf("an FDR of %v is drawn filled, as the replicates are too few for a verdict", option.Cost)
	}
}

func TestOverviewsFitAPageAtOneColumnsWidth(t *testing.T) {
	s := testkit.Run(t, "n: [10, 20, 30, 50, 100], missing: {from: 0.1, to: 0.7, step: 0.1}, "+
		"correlation: [0.3, 0.6, 0.9], imputation: [mean, pooled, class-term, class-mean], replicates: 400")
	drawn := figures.Chosen(view.Whole(s), figures.Options{Width: 3.5})
	for _, name := range []string{"grid", "lollipop"} {
		if height := named(t, drawn, name).Height(plots.Size{Width: 3.5}); height > 9.5 {
			t.Errorf("%s is %.1f inches tall", name, height)
		}
	}
}
