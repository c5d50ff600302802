package estimates_test

import (
	"io"
	"math"
	"strings"
	"testing"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/estimates"
	"example.com/imputesim/internal/study/gate"
	"example.com/imputesim/internal/study/summary"
)

func runSaving(t *testing.T, keys string) (result *summary.Summary, saved string) {
	saved = testkit.Written(t, func(w io.Writer) (err error) {
		result, err = study.Simulate(t.Context(), engine.Pool{Workers: 3}, testkit.Scenario(t, keys), w)
		return err
	})
	return result, saved
}

func score(t *testing.T, keys, text string) (*summary.Summary, error) {
	return estimates.Score(t.Context(), testkit.Scenario(t, keys), io.Discard, testkit.TempFile(t, "e.csv", text))
}

func TestScoringARunsOwnEstimatesGivesItsMeasures(t *testing.T) {
	const keys = "n: [6, 20], sigma: 7, mu_2: [0, 2], mechanism: mcar-bernoulli, statistics: [naive, eq27, " +
		"two_phase, permutation], " +
		"permutations: 19, alpha: [1, total, auto], level: [0.05, 0.01], replicates: 3000"
	result, saved := runSaving(t, keys)
	scored, err := score(t, keys, saved)
	testkit.Must(t, err)
	want, got := testkit.Records(t, testkit.Written(t, result.WriteCSV)),
		testkit.Records(t, testkit.Written(t, scored.WriteCSV))
	if len(got) != len(want) {
		t.Fatalf("%d rows, want %d", len(got), len(want))
	}
	for i := range want {
		for _, name := range strings.Fields("cell statistic alpha alpha_rule replicates undefined rejection_rate " +
			"rejection_upper verdict holds_level") {
			if got[i][name] != want[i][name] {
				t.Errorf("row %d: %s is %s, want %s", i, name, got[i][name], want[i][name])
			}
		}
		for _, name := range strings.Fields("variance_ratio variance_ratio_mcse bias bias_mcse empirical_variance " +
			"coverage interval_width mse") {
			if got[i][name] != want[i][name] {
				testkit.Close(t, name, got[i].Number(name), want[i].Number(name), 1e-7)
			}
		}
		testkit.Says(t, got[i]["imputation"]+got[i]["noise"]+got[i]["missing_realised"]+got[i]["theory_variance"],
			"externalNANANA")
	}
}

func TestPrintedDatasetsAreThoseThatARunTests(t *testing.T) {
	const keys = "n: 15, mu: 40, sigma: 3, a: -2, mechanism: mnar, noise: false, statistics: eq26, replicates: 5"
	result, saved := runSaving(t, keys)
	printed := testkit.Written(t, func(w io.Writer) error {
		return estimates.Datasets{Cells: result.Cells, Seed: 1, First: 4, Last: 4}.Write(t.Context(), w)
	})
	var rows [2]estimator.Rows
	for _, record := range testkit.Records(t, printed) {
		class := &rows[int(record.Number("class"))-1]
		class.H, class.S = append(class.H, record.Number("h")), append(class.S, record.Number("s"))
	}
	sample, err := estimator.NewSample(rows[0], rows[1], estimator.Imputer{Method: estimator.Pooled}, nil)
	testkit.Must(t, err)
	got, want := estimator.Eq26().Test(sample, nil), testkit.Records(t, saved)[3]
	testkit.Close(t, "difference", got.Difference, want.Number("difference"), 1e-9)
	testkit.Close(t, "variance", got.Variance, want.Number("variance"), 1e-9)
	one, _ := sample.Classes()
	testkit.Agrees(t, "mean of H", one.HelperMean, 40/-2, 1.2/math.Sqrt(15))
}

const header = "cell,replicate,statistic,difference,variance,df\n"

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		header + "3,1,x,1,1,9\n":              "e.csv:2: the scenario has no cell 3",
		header + "1,4,x,1,1,9\n":              "e.csv:2: the scenario has no replicate 4",
		header + "1,1,x,1,1,9\n1,1,x,2,1,9\n": `e.csv:3: cell 1, replicate 1 of "x" is given twice`,
		header + "1,1,x,1,1,9\n":              "no estimates for cell 2",
		header + "1,1,x,\"1,5\",1,9\n":        "e.csv:2: difference",
		header + "1,1.5,x,1,1,9\n":            "not a whole number",
		header + "1,1,x,1,1\n":                "e.csv:2: the row has 5 fields",
		"cell,replicate,statistic,difference,se,df,own_p\n1,1,x,1,1,9,0.5\n1,2,x,1,1,9,NA\n": "own_p in some lines",
		"cell,replicate,statistic,own_p\n1,1,x,5\n":                                          "e.csv:2: own_p is 5",

		"cell,replicate,statistic\n": `e.csv:1: no column is named "difference"`,
	} {
		_, err := score(t, "n: [5, 6], replicates: 3", text)
		testkit.Refused(t, err, want)
	}
}

func TestGapsAreUndefinedAndAbsencesFailTheGate(t *testing.T) {
	const fromR = `"","cell","replicate","statistic","difference","variance","df"` + "\n" +
		`"1",1,1e+00,"=pmm",9,1,Inf` + "\n" + `"2",1,2.0,"=pmm",0.1,1,9` + "\n" + `"3",1,3,"=pmm",NA,,NA` + "\n"
	scored, err := score(t, "replicates: 4, expect: [{statistic: =pmm, rejection_rate: [0, 1], undefined: [0, 1]}]",
		fromR)
	testkit.Must(t, err)
	row := testkit.Records(t, testkit.Written(t, scored.WriteCSV))[0]
	testkit.Says(t, strings.Join([]string{row["statistic"], row["replicates"], row["undefined"], row["rejection_rate"]},
		" "), "'=pmm 3 1 0.5")
	testkit.Says(t, strings.Join(scored.Cautions(), ""), "absent from the estimates")
	g, err := gate.New(t.Context(), scored.Scenario, "", true)
	testkit.Must(t, err)
	outcome, err := g.Judge(t.Context(), scored)
	testkit.Must(t, err)
	testkit.Says(t, outcome.String(), "FAIL", "1 of 4 replicates are absent", "2 passed, 1 failed")
}

func TestFilesAreJoinedAndMayGiveAnSEOrOnlyAP(t *testing.T) {
	withSE := testkit.TempFile(t, "a.csv", "cell,replicate,statistic,difference,se,df\n1,1,t,5,2,Inf\n1,2,t,3,2,Inf\n")
	withP := testkit.TempFile(t, "b.csv", "cell,replicate,statistic,own_p\n1,1,rank,0.05\n1,2,rank,0.051\n")
	scored, err := estimates.Score(t.Context(), testkit.Scenario(t, "replicates: 2"), io.Discard, withSE, withP)
	testkit.Must(t, err)
	var got []string
	for _, row := range testkit.Records(t, testkit.Written(t, scored.WriteCSV)) {
		got = append(got, row["statistic"], row["rejection_rate"], row["variance_ratio"], row["coverage"])
	}
	testkit.Says(t, strings.Join(got, " "), "t 0.5 2 0.5 rank 0.5 NA NA")
	testkit.Says(t, scored.Setting(), "taken on trust")
}

func TestTabsSemicolonsAndLinesAboveTheHeaderChangeNothing(t *testing.T) {
	const clean = header + "1,1,x,5,1,9\n1,2,x,0.5,2,9\n"
	summaryOf := func(text string) string {
		scored, err := score(t, "replicates: 2", text)
		testkit.Must(t, err)
		return testkit.Written(t, scored.WriteCSV)
	}
	for _, text := range []string{
		strings.ReplaceAll(clean, ",", "\t"), strings.ReplaceAll(clean, ",", ";"),
		" iter imp variable\n  1   1  s\n" + clean,
	} {
		if summaryOf(text) != summaryOf(clean) {
			t.Errorf("another result for:\n%s", text)
		}
	}
}

func TestSweptImputationsTellAFilesCellsApart(t *testing.T) {
	scored, err := score(t, "imputation: [pooled, mean], replicates: 1", header+"1,1,x,1,1,9\n2,1,x,1,1,9\n")
	testkit.Must(t, err)
	rows := testkit.Records(t, testkit.Written(t, scored.WriteCSV))
	testkit.Says(t, rows[0]["imputation"]+" "+rows[1]["imputation"]+" "+rows[1]["noise"], "pooled mean NA")
}

func TestSpareHelpersArePrintedAfterS(t *testing.T) {
	s := testkit.Scenario(t, "n: 400, sigma: 5, spare_helpers: [0, 2], spare_shift: 3")
	printed := testkit.Written(t, func(w io.Writer) error {
		return estimates.Datasets{Cells: s.Cells, Seed: 1, First: 1, Last: 1}.Write(t.Context(), w)
	})
	testkit.Says(t, printed, "cell,replicate,class,h,s,h2,h3\n")
	var sums [2]float64
	for _, record := range testkit.Records(t, printed) {
		if record["cell"] == "2" {
			sums[int(record.Number("class"))-1] += record.Number("h3")
		} else if record["h2"] != "NA" {
			t.Fatalf("a cell with no spare helper has %v", record)
		}
	}
	testkit.Agrees(t, "the mean in class 1", sums[0]/400, 0, 1/20.0)
	testkit.Agrees(t, "the mean in class 2", sums[1]/400, 3, 1/20.0)
}
