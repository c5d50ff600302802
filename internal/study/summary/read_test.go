package summary_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

const stored = "n: [3, 20], mu_2: [0, 1], missing: 0.4, imputation: by-class, statistics: [naive, eq27], " +
	"alpha: [40, total, auto], level: [0.05, 0.2], replicates: 2000"

func readBack(t *testing.T, keys, text string) (*summary.Summary, error) {
	s := testkit.Scenario(t, keys)
	s.Record = &scenario.Record{}
	return summary.Read(s, csvReader(t, text))
}

func csvReader(t *testing.T, text string) *table.Reader {
	reader, err := table.NewReader(t.Context(), "summary.csv", strings.NewReader(text), table.Dialect{})
	testkit.Must(t, err)
	return reader
}

func TestASummaryIsReadBackWholeInAnyOrder(t *testing.T) {
	text := testkit.Written(t, testkit.Run(t, stored).WriteCSV)
	lines := slices.Collect(strings.Lines(text))
	slices.Reverse(lines[1:])
	s, err := readBack(t, stored, strings.Join(lines, ""))
	testkit.Must(t, err)
	again := testkit.Records(t, testkit.Written(t, s.WriteCSV))
	for i, want := range testkit.Records(t, text) {
		for name := range want {
			if name != "missing_realised" && again[i][name] != want[name] {
				t.Errorf("row %d has %s = %s, want %s", i, name, again[i][name], want[name])
			}
		}
	}
}

func TestLevelsThatAreAlmostEqualAreReadApart(t *testing.T) {
	const keys = "level: [0.05, 0.05000004], statistics: naive, replicates: 100"
	_, err := readBack(t, keys, testkit.Written(t, testkit.Run(t, keys).WriteCSV))
	testkit.Must(t, err)
}

func TestASummaryOfOtherWorkIsRefused(t *testing.T) {
	text := testkit.Written(t, testkit.Run(t, stored).WriteCSV)
	lines := slices.Collect(strings.Lines(text))
	last := testkit.Records(t, text)[len(lines)-2]
	for want, damaged := range map[string]string{
		"has no row for cell 4": strings.Join(lines[:len(lines)-1], ""),
		"has no row for cell 1": lines[0],
		"a second row":          text + lines[1],
		"don't fit together":    strings.Replace(text, last["rejection_mcse"], "0", 1),
		"is not a verdict":      strings.Replace(text, ",power,", ",fine,", 1),
		`statistic "welch"`:     strings.Replace(text, "naive", "welch", 1),
	} {
		_, err := readBack(t, stored, damaged)
		testkit.Refused(t, err, want)
	}
	for want, change := range map[string][2]string{
		"where the scenario": {"missing: 0.4", "missing: 0.5"},
		"the run had 3,000":  {"2000", "3000"},
		"level 0.2 is not":   {"0.2]", "0.1]"},
	} {
		_, err := readBack(t, strings.Replace(stored, change[0], change[1], 1), text)
		testkit.Refused(t, err, want)
	}
}
