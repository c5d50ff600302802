package figures_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/plots"
)

// covers reads a label as a reader would, and reports whether it is true of a row of summary.csv.
func covers(t *testing.T, headings []string, label string, row testkit.Record) bool {
	for i, values := range strings.Split(label, "\t") {
		symbol := headings[i]
		if symbol == "" {
			if !slices.Contains(strings.Split(values, " or "), row["imputation"]) {
				return false
			}
			continue
		}
		ends := strings.Split(values, " to ")
		low, err := strconv.ParseFloat(ends[0], 64)
		testkit.Must(t, err)
		high, err := strconv.ParseFloat(ends[len(ends)-1], 64)
		testkit.Must(t, err)
		value := row.Number(map[string]string{"r": "correlation", "n": "n", "missing": "missing"}[symbol])
		if !(value >= low && value <= high) {
			return false
		}
	}
	return true
}

func TestEachTileIsTrueOfTheRowsThatItsLabelsName(t *testing.T) {
	const imputers = "imputation: [known, pooled, class-term, by-class], plot: {x: missing}, replicates: 400, "
	for _, keys := range []string{
		"n: [10, 20, 30, 50, 100, 200, 500], missing: {from: 0, to: 0.8, step: 0.1}, correlation: {from: 0.2, " +
			"to: 0.9, step: 0.1}",
		"n: {from: 10, to: 200, step: 10}, missing: {from: 0, to: 0.58, step: 0.02}, statistics: eq27",
		// Both sides are binned.
		"n: [20, 50], missing: [0, 0.2, 0.6]",
	} {
		s := testkit.Run(t, imputers+keys)
		rows := testkit.Records(t, testkit.Written(t, s.WriteCSV))
		figure := named(t, figures.OfRun(view.Whole(s), s.Plot), "grid")
		chart := chartOf[plots.HeatMap](t, figure)
		styled, _ := figure.Chart.(plots.Styled)
		covered := 0
		for p, panel := range chart.Panels {
			for y, rowLabel := range chart.Rows {
				inRow := slices.DeleteFunc(slices.Clone(rows), func(row testkit.Record) bool {
					return row["statistic"] != s.Statistics[p] || !covers(t, styled.RowHeadings, rowLabel, row)
				})
				for x, columnLabel := range chart.Columns {
					under := slices.DeleteFunc(slices.Clone(inRow), func(row testkit.Record) bool {
						return !covers(t, []string{"missing"}, columnLabel, row)
					})
					covered += len(under)
					if fault := tileFault(panel.Tiles[y*len(chart.Columns)+x], under); fault != "" {
						t.Errorf("%s; %s; %s: %s", panel.Title, rowLabel, columnLabel, fault)
					}
				}
			}
		}
		if covered != len(rows) {
			t.Errorf("%s: the tiles cover %d of %d rows", keys, covered, len(rows))
		}
	}
}

func tileFault(tile plots.Tile, under []testkit.Record) string {
	verdicts := map[string]int{}
	for _, row := range under {
		verdicts[row["verdict"]]++
	}
	liberal, conservative := verdicts["liberal"], verdicts["conservative"]
	orange := tile.Shade == plots.Above || tile.Shade == plots.FarAbove
	blue := tile.Shade == plots.Below || tile.Shade == plots.FarBelow
	counted := liberal
	if blue {
		counted = conservative
	}
	wrongShade := orange != (liberal > 0) || blue != (liberal == 0 && conservative > 0)
	wrongCount := strings.Contains(tile.Text, "/") && tile.Text != fmt.Sprintf("%d/%d", counted, len(under))
	if wrongShade || wrongCount {
		return fmt.Sprintf("%+v covers %v", tile, verdicts)
	}
	return ""
}
