package figures_test

import (
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/plots"
)

// words is the text that an SVG shows. It fails the test unless the SVG is sound.
func words(t *testing.T, figure figures.Figure) string {
	svg := testkit.Written(t, figure.WriteSVG)
	if strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
		t.Errorf("%s has a coordinate that is not finite", figure.Name)
	}
	var text []string
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return strings.Join(text, " ")
		}
		testkit.Must(t, err)
		if data, ok := token.(xml.CharData); ok {
			text = append(text, strings.Fields(string(data))...)
		}
	}
}

func TestAnyGridGivesAPictureOrAReason(t *testing.T) {
	for keys, want := range map[string]string{
		"":                           "Imputation: pooled, with noise. Each class has 100 rows.",
		"imputation: [mean, pooled]": "mean pooled",
		"n: [2, 3], missing: 0.9":    "No value to draw",
		"n: [8, 10], missing: 0.5, statistics: [naive, two_phase]": "Unreliable values",
		"n: [10, 20, 30], missing: [0, 0.5], a: [1, 2], noise: [true, false], " +
			"imputation: [known, mean, pooled, by-class]": "too large for one figure",
		"n: {from: 10, to: 400, step: 1}":                         "200 of the 391 values",
		"level: [1e-6, 0.5]":                                      "level = 1e-06",
		"level: [0.01, 0.5], alpha: [1, total], plot: {x: level}": "Significance level",
		"helper_shift: [0, 1]":                                    "Bias: test",
		"n_1: [9, 9], n_2: [7, 8], together: [n_1, n_2]":          "n₁ = 9, n₂ = 8",
		`name: "<b>&\x01</text>"`:                                 "<b>& </text>",
	} {
		all := ""
		drawn := ofRun(t, "replicates: 300, "+keys)
		for _, figure := range drawn {
			all += words(t, figure)
		}
		testkit.Says(t, all, want)
		picture, err := png.DecodeConfig(strings.NewReader(testkit.Written(t, drawn[0].WritePNG)))
		if err != nil || picture.Height > 2*picture.Width {
			t.Errorf("%s: %v, %d × %d", keys, err, picture.Width, picture.Height)
		}
	}
}

func TestPowerIsMarkedUnlessTheLevelHolds(t *testing.T) {
	for means, want := range map[string]struct {
		hollow [2]bool
		says   string
	}{
		"[0.4, 0.5]": {[2]bool{true, true}, "so its rate may not be power"},
		"[0, 0.5]":   {[2]bool{true, false}, "so its rate is not power"},
	} {
		drawn := ofRun(t, "mu_2: "+means+", imputation: by-class, missing: 0.5, statistics: [naive, two_phase]")
		figure := named(t, drawn, "rejection-rate")
		chart := chartOf[plots.Curves](t, figure)
		for i, series := range chart.Panels[0].Series {
			if series.Points[1].Hollow != want.hollow[i] {
				t.Errorf("%s: %s has hollow = %v", means, series.Label, !want.hollow[i])
			}
		}
		testkit.Says(t, figure.Caption, want.says)
	}
}

func TestARunGetsTheFiguresThatItCallsFor(t *testing.T) {
	for keys, want := range map[string]string{
		"n: [20, 50]":                                                "rejection-rate variance-ratio",
		"n: [20, 50], missing: [0, 0.5]":                             "rejection-rate variance-ratio grid",
		"n: [20, 50], mu_2: [0, 1], statistics: two_phase":           "size rejection-rate variance-ratio coverage",
		"mu_2: 1, n: 10, statistics: permutation, permutations: 199": "rejection-rate variance-ratio",
		"level: [0.01, 0.05]":                                        "calibration variance-ratio",
		"helper_shift: [0, 1], statistics: naive":                    "rejection-rate variance-ratio bias",
		"errors: lognormal, n_1: 10, n_2: 200, missing: 0, " +
			"statistics: naive": "rejection-rate variance-ratio rejection-upper",
	} {
		var names []string
		for _, figure := range ofRun(t, "replicates: 4000, "+keys) {
			names = append(names, figure.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
	}
}

func TestPointsAreTheNumbersOfSummaryCSV(t *testing.T) {
	s := testkit.Run(t, "mu_2: [0, 0.5], imputation: by-class, statistics: naive, level: [0.05, 0.01], "+
		"replicates: 4000")
	rows := testkit.Records(t, testkit.Written(t, s.WriteCSV))
	drawn := figures.Chosen(view.Whole(s), figures.Options{Measures: s.Measures.Measures})
	drawn = append(drawn, figures.OfRun(view.Whole(s), s.Plot)...)
	pointsOf := func(name string) []plots.Point {
		return chartOf[plots.Curves](t, named(t, drawn, name)).Panels[0].Series[0].Points
	}
	for _, m := range measure.OneFeature.Measures {
		testkit.Close(t, m.Name, pointsOf(strings.ReplaceAll(m.Name, "_", "-"))[1].Y, rows[2].Number(m.Name), digits)
	}
	smallest := pointsOf("calibration")[0]
	testkit.Close(t, "the level", smallest.X, 0.01, digits)
	testkit.Close(t, "the rate over the level", smallest.Y, rows[1].Number("rejection_rate")/0.01, digits)
}

func TestEveryImputerIsNamedInTheFigure(t *testing.T) {
	names := method.Standard.ImputerNames()
	for _, more := range []string{"", ", missing: [0.2, 0.3, 0.5]", ", missing: {from: 0.1, to: 0.5, step: 0.05}"} {
		figure := ofRun(t, "n: 12, trees: 2, replicates: 20, imputation: ["+strings.Join(names, ", ")+"]"+more)[0]
		testkit.Says(t, words(t, figures.Figure{Figure: plots.Figure{Chart: figure.Chart}}), names...)
	}
}

func named(t *testing.T, all []figures.Figure, name string) figures.Figure {
	t.Helper()
	index := slices.IndexFunc(all, func(f figures.Figure) bool { return f.Name == name })
	if index < 0 {
		t.Fatalf("no figure is named %s", name)
	}
	return all[index]
}

// chartOf is a figure's chart, without its styling or its own scales.
func chartOf[C plots.Chart](t *testing.T, figure figures.Figure) C {
	t.Helper()
	styled, _ := figure.Chart.(plots.Styled)
	if scaled, ok := styled.Chart.(plots.OwnScales); ok {
		styled.Chart = scaled.Curves
	}
	chart, ok := styled.Chart.(C)
	if !ok {
		t.Fatalf("%s is a %T", figure.Name, styled.Chart)
	}
	return chart
}

func ofRun(t *testing.T, keys string) []figures.Figure {
	s := testkit.Run(t, keys)
	return figures.OfRun(view.Whole(s), s.Plot)
}

func TestNoLineJoinsTwoMechanisms(t *testing.T) {
	run := testkit.Run(t, "n: [20, 40], mechanism: [mcar, mar], together: [n, mechanism], replicates: 100")
	chart := chartOf[plots.Curves](t, figures.OfRun(view.Whole(run), run.Plot)[0])
	if len(chart.Categories) != 2 || !strings.Contains(chart.Categories[1], "mar") {
		t.Errorf("the categories are %q", chart.Categories)
	}
}

func TestTheLollipopPlotShowsTheWorstSettings(t *testing.T) {
	// Only by-class is liberal, and it is worst where most is missing.
	drawn := ofRun(t, "n: [20, 30, 40, 50, 60], missing: [0, 0.05, 0.6, 0.7], correlation: [0.2, 0.3, 0.4], "+
		"imputation: [known, by-class], plot: {panels: imputation}, statistics: naive, replicates: 1000")
	chart := chartOf[plots.Lollipop](t, named(t, drawn, "lollipop"))
	worst := slices.DeleteFunc(chart.Rows, func(label string) bool {
		return !strings.Contains(label, "by-class") || !strings.Contains(label, "\t0.7")
	})
	if len(worst) != 5*3 {
		t.Errorf("of the worst settings it has only %q", worst)
	}
}
