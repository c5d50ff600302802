package figures_test

import (
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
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
		"":                           "Imputation: pooled; with noise. Correlation 0.8; n = 100 per class",
		"imputation: [mean, pooled]": "mean pooled",
		"n: [2, 3], missing: 0.9":    "No value to draw",
		"n: [8, 10], missing: 0.5, statistics: [naive, two_phase]":                                                         "Unreliable ratios",
		"n: [10, 20, 30], missing: [0, 0.5], a: [1, 2], noise: [true, false], imputation: [known, mean, pooled, by-class]": "too large for one figure",
		"n: {from: 10, to: 400, step: 1}":                                                                                  "200 of the 391 values",
		"level: [1e-6, 0.5]":                                                                                               "level = 1e-06",
		"level: [0.01, 0.5], alpha: [1, total], plot: {x: level}":                                                          "Significance level",
		"helper_shift: [0, 1]":                                                                                             "Bias: test",
		"n_1: [9, 9], n_2: [7, 8], together: [n_1, n_2]":                                                                   "n₁ = 9, n₂ = 8",
		`name: "<b>&\x01</text>"`:                                                                                          "<b>& </text>",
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
	for keys, want := range map[string][2]bool{"mu_2: [0.5, 0.6]": {true, true}} {
		chart, _ := ofRun(t, keys+", imputation: by-class, statistics: [naive, two_phase]")[0].Chart.(plots.Curves)
		for i, series := range chart.Panels[0].Series {
			if series.Points[1].Hollow != want[i] {
				t.Errorf("%s: %s has hollow = %v", keys, series.Label, !want[i])
			}
		}
	}
}

func ofRun(t *testing.T, keys string) []figures.Figure {
	s := testkit.Run(t, keys)
	return figures.OfRun(view.Whole(s), s.Plot)
}
