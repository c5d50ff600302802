package summary_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

const smallTables = "features: 20, real: 0.3, n: 12, missing: 0.2, replicates: 4, "

// withRates gives each row, in order, a false discovery rate and a sensitivity, each with an MCSE of about 0.003.
func withRates(t *testing.T, keys string, rates ...[2]float64) *summary.Summary {
	const tables, variance = 1000, 0.01
	s := testkit.Run(t, smallTables+keys)
	s.Replicates = tables
	for _, cell := range s.Tallies {
		cell.Replicates = tables
		for i := range cell.Statistics {
			tally := measure.Statistic{Moments: measure.Moments{Count: tables}}
			for j, mean := range rates[0] {
				sums := measure.Mean{Sum: tables * mean, Squares: tables * (mean*mean + variance)}
				name := measure.Tables.Measures[j].Name
				tally.Averages = append(tally.Averages, measure.Average{Measure: name, Count: tables, Sums: sums})
			}
			cell.Statistics[i], rates = tally, rates[1:]
		}
	}
	return s
}

func TestATableRunLeadsWithWhatHoldsAndWhatFindsTheMost(t *testing.T) {
	const pipelines = "imputation: [none, median], statistics: [naive, moderated]"
	nan := math.NaN()
	for want, s := range map[string]*summary.Summary{
		"These pipelines hold the false discovery rate at 0.05 in this setting: none + moderated and none + naive. " +
			"Of those, none + moderated finds the most: 0.60 of the real features. " +
			"Liberal, with too many false discoveries: median + naive (0.20). " +
			"Neither shown to hold nor to fail, which more replicates may settle: median + moderated.": withRates(t,
			pipelines, [2]float64{0.04, 0.5}, [2]float64{0.04, 0.6}, [2]float64{0.2, 0.9}, [2]float64{0.055, 0.8}),
		"That is not clearly more than with none + moderated.": withRates(t, "",
			[2]float64{0.04, 0.605}, [2]float64{0.04, 0.6}),
		"No pipeline is shown to hold": withRates(t, "statistics: naive", [2]float64{0.3, 0.9}),
		"nothing to find":              withRates(t, "statistics: naive", [2]float64{0.03, nan}),
		"in settings that differ by pipeline": withRates(t,
			"statistics: naive, imputation: [none, median], effect: [1, 2], together: [imputation, effect]",
			[2]float64{0.04, 0.3}, [2]float64{0.04, 0.8}),
		// The better pipeline fails in one of the two settings.
		"One pipeline holds the false discovery rate at 0.05 in every setting run: none + naive. " +
			"It finds 0.40 of the real features, on average over the settings. " +
			"Liberal, with too many false discoveries: none + moderated (up to 0.10).": withRates(t, "effect: [1, 2]",
			[2]float64{0.04, 0.3}, [2]float64{0.04, 0.8}, [2]float64{0.04, 0.5}, [2]float64{0.1, 0.9}),
	} {
		testkit.Says(t, s.Lead(), want)
		if !strings.HasPrefix(printed(s), s.Lead()) {
			t.Errorf("the result starts otherwise: %s", printed(s))
		}
	}
}

func TestALiberalPipelinesSensitivityIsOnlyInTheFile(t *testing.T) {
	s := withRates(t, "statistics: naive, effect: [1, 2]", [2]float64{0.04, 0.31}, [2]float64{0.2, 0.87})
	rows := slices.Collect(s.Rows())
	listing := page.NewListing(s.PageColumns(rows), rows, "", "")
	grid, values := listing.Grid, listing.Values
	if shown := printed(s) + grid.String(); strings.Contains(shown, "0.87") || !strings.Contains(shown, "0.31") {
		t.Errorf("a reader is shown: %s", shown)
	}
	if got := values["sensitivity ± MCSE"]; got[0] != 0.31 || !math.IsNaN(got[1]) {
		t.Errorf("a page can filter on %v", got)
	}
	record := testkit.Records(t, testkit.Written(t, s.WriteCSV))[1]
	testkit.Says(t, record["sensitivity"]+" "+record["note"], "0.87 its sensitivity is no merit")
}

func TestAPipelineThatLooksLiberalInAFewTablesIsNotListedWithTheUnsettled(t *testing.T) {
	s := testkit.Run(t, "features: 50, n: 6, missing: 0.4, imputation: [none, class-mean], statistics: naive, "+
		"effect: [1, 2], replicates: 50")
	testkit.Says(t, s.Lead(), "too few for a verdict: class-mean + naive (up to 0.", "may settle: none + naive.")
	row := s.Row(1, 0, 0)
	if row.Verdict != measure.Inconclusive || !row.Withholds(measure.Sensitivity) {
		t.Errorf("%s is %s, and its sensitivity is shown", row.Name(), row.Verdict)
	}
	testkit.Says(t, row.Note()+printed(s), "it looks liberal", "these tables omit it")
	for _, line := range s.Standings().Rows {
		if shown := line[3] != "–"; shown != (line[0] == "none + naive") {
			t.Errorf("a standing is %q", line)
		}
	}
}

// Each rank has the same tables, so nine of them settle no more than one does.
func TestSettingsThatShareTheirTablesDontMakeALeadClear(t *testing.T) {
	s := withRates(t, "rank: {from: 1, to: 9, step: 1}", slices.Repeat([][2]float64{{0.04, 0.605}, {0.04, 0.6}}, 9)...)
	testkit.Says(t, s.Lead(), "That is not clearly more than with none + moderated.")
}

func TestATableRunHasOnlyTheColumnsThatApply(t *testing.T) {
	const measures = ",statistic,alpha,level,replicates,fdr,fdr_mcse,fdr_low,fdr_high,sensitivity,sensitivity_mcse," +
		"selected,selected_mcse,untested,untested_mcse,auc,auc_mcse,rejection_rate,rejection_mcse,verdict,note"
	for keys, want := range map[string]string{
		"": measures + "\n",
		"versus: naive": measures +
			",fdr_difference,fdr_difference_mcse,sensitivity_difference,sensitivity_difference_mcse\n",
	} {
		s := testkit.Run(t, smallTables+keys)
		want = "cell," + strings.Join(scenario.Names(s.Keys()), ",") + want
		if got := testkit.Written(t, s.WriteCSV); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// eq16 has no row after sample-knn, and learned ignores the imputer.
func TestATableRunIsReadBackWithoutTheRowsThatDontApply(t *testing.T) {
	const keys = smallTables + "imputation: [pooled, sample-knn], statistics: [naive, eq16, learned], versus: naive"
	s := testkit.Run(t, keys)
	if s.Len() != 5 || s.Row(1, 1, 0) != nil || s.Counts().Total() != 4 {
		t.Errorf("it has %d rows, and counts %v", s.Len(), s.Counts())
	}
	text := testkit.Written(t, s.WriteCSV)
	read, err := readBack(t, keys, text)
	testkit.Must(t, err)
	again := testkit.Records(t, testkit.Written(t, read.WriteCSV))
	for i, want := range testkit.Records(t, text) {
		for name := range want {
			// The interval is computed afresh, from a value and an error that were rounded.
			if again[i][name] != want[name] && name != "fdr_low" && name != "fdr_high" {
				t.Errorf("row %d has %s = %s, want %s", i, name, again[i][name], want[name])
			}
		}
	}
}

func TestACommandsRowsAreReadBackApartFromOursOfTheSameName(t *testing.T) {
	s := testkit.Run(t, smallTables+"imputation: [none, median]")
	for _, cell := range s.Tallies {
		cell.Outside = []measure.Outside{{Name: "naive", Alpha: math.NaN(), Lines: 4, Statistic: cell.Statistics[1]}}
	}
	withCommand, err := summary.New(s.Scenario, s.Tallies)
	testkit.Must(t, err)
	lines := slices.Collect(strings.Lines(testkit.Written(t, withCommand.WriteCSV)))
	slices.Reverse(lines[1:])
	s.Record = &scenario.Record{HadCommand: true}
	read, err := summary.Read(s.Scenario, csvReader(t, strings.Join(lines, "")))
	testkit.Must(t, err)
	theirs := read.Row(0, 2, 0)
	if read.Len() != 5 || theirs.Method() != "external + naive" || theirs.Values[4] != read.Row(0, 1, 0).Values[4] {
		t.Errorf("it has %d rows, and the command's is %s, with %v", read.Len(), theirs.Method(), theirs.Values)
	}
}
