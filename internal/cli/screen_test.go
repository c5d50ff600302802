package cli

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/fit"
)

func TestScreenAlphaAutoIsTheFormulasAlpha(t *testing.T) {
	marker := func(alpha string) testkit.Record {
		out := imputesim(t, 0, "screen", "../../docs/examples/trial.csv", "--target", "outcome", "--helper", "age",
			"--alpha", alpha, "--permutations", "0", "--out", "-")
		return testkit.Records(t, out.stdout)[0]
	}
	auto := marker("auto")
	observed := [2]float64{auto.Number("observed_1"), auto.Number("observed_2")}
	alpha := fit.AutoAlpha(fit.ClassTerm, false, observed, [2]float64{100 - observed[0], 100 - observed[1]})
	testkit.Close(t, "p_eq27", auto.Number("p_eq27"), marker(fmt.Sprint(alpha)).Number("p_eq27"), 1e-7)
}

func TestScreenReadsAPackedOmicsTable(t *testing.T) {
	const proteins = "id\tA1\tA2\tA3\tB1\tB2\tB3\tQC\nP1\t2\t8\t0\t16\t64\t32\t1\n"
	packed := testkit.Written(t, func(w io.Writer) error {
		packer := gzip.NewWriter(w)
		_, err := io.WriteString(packer, proteins)
		return errors.Join(err, packer.Close())
	})
	const samples = "name,group\nB1,b\nB2,b\nB3,b\nA1,a\nA2,a\nA3,a\n"
	inScratch(t, samples)
	line := strings.Fields("screen - --samples s.yaml --target group --log2 --zero-is-gap --report new/ --out")
	testkit.Says(t, withInput(t, packed, statusBadInput, append(line, "s.yaml")...).stderr, "would be overwritten")
	testkit.Says(t, withInput(t, packed, 0, append(line, "new/")...).stderr, `"QC"`, "--test moderated")
	expectFiles(t, "new", "ranking.csv report.html")
	protein := testkit.Records(t, testkit.ReadFile(t, "new/ranking.csv"))[0]
	testkit.Says(t, protein["feature"]+" "+protein["mean_1"]+" "+protein["mean_2"], "P1 2 5")
	testkit.Says(t, testkit.ReadFile(t, "new/report.html"),
		"imputesim screen - --log2 --samples s.yaml --target group --zero-is-gap<")
}

// The expected values were computed apart, in numpy: see the README beside them.
func TestScreenRunsThePipelinesOfTheReference(t *testing.T) {
	const folder = "../pipeline/testdata/"
	rankings := map[[2]string]map[string]testkit.Record{}
	for _, want := range testkit.Records(t, testkit.ReadFile(t, folder+"table-expected.csv")) {
		names := [2]string{want["imputation"], want["statistic"]}
		if rankings[names] == nil {
			rankings[names] = map[string]testkit.Record{}
			out := imputesim(t, 0, "screen", folder+"table.csv", "--target", "class", "--out", "-",
				"--impute", names[0], "--test", names[1])
			for _, record := range testkit.Records(t, out.stdout) {
				rankings[names][record["feature"]] = record
			}
		}
		got := rankings[names][want["feature"]]
		for _, column := range []string{"difference", "se", "df", "p"} {
			g, w := got.Number(column), want.Number(column)
			if math.Abs(g/w-1) > 1e-6 || math.IsNaN(g) != math.IsNaN(w) {
				t.Errorf("%v: %s of %s is %v, want %v", names, column, want["feature"], g, w)
			}
		}
	}
	if len(rankings) != 11 {
		t.Errorf("ran %d pipelines", len(rankings))
	}
}

func TestScreenRefusesAPipelineThatCannotRun(t *testing.T) {
	const text = "g,h,x\na,1,1\na,2,NA\na,3,3\nb,5,4\nb,4,NA\nb,6,7\n"
	for flags, want := range map[string]string{
		"--impute medain":                           "median",
		"--test limma":                              "moderated",
		"--impute known":                            "is unknown",
		"--test moderated --helper h":               "neither --helper",
		"--impute low-rank --test eq16":             "one feature at a time",
		"--impute low-rank":                         "rank",
		"--test welch_permutation --permutations 0": "needs shuffles",
	} {
		line := strings.Fields("screen - --target g " + flags)
		testkit.Says(t, withInput(t, text, statusBadInput, line...).stderr, want)
	}
	testkit.Says(t, withInput(t, text, 0, strings.Fields("screen - --target g --impute median")...).all(),
		"the imputer median, and p is from the test naive")
	const oneClass = "g,h,x\na,1,1\na,2,2\na,3,3\nb,5,NA\nb,4,NA\nb,6,NA\n"
	line := strings.Fields("screen - --target g --impute median-by-class")
	testkit.Says(t, withInput(t, oneClass, 0, line...).all(), "median-by-class left 3 gaps unfilled")
}

// Of the 3,432 ways to deal these rows, 186 give a t² as large as theirs, and most of those tie with it.
func TestScreenKeepsTiesInAnyUnit(t *testing.T) {
	for _, prefix := range []string{"", "500.250", "-1000000000."} {
		text := "group,mz\n"
		for row, digit := range "12332133424343" {
			text += fmt.Sprintf("%c,%s%c\n", "ab"[row/7], prefix, digit)
		}
		out := withInput(t, text, 0, "screen", "-", "--target", "group", "--out", "-")
		testkit.Close(t, prefix, testkit.Records(t, out.stdout)[0].Number("p_permutation"), 186.0/3432, 1e-7)
	}
}

func TestScreenCarriesKeptColumnsAndCountsWhatItFilters(t *testing.T) {
	const proteins = "id,gene,p,A1,A2,A3,B1,B2,B3\n" +
		"P1,=TP53,x,1,2,3,11,12,14\nP2,EGFR,y,1,3,2,2,1,4\nP3,KRAS,z,1,,,,2,\n"
	inScratch(t, "name,group\nA1,a\nA2,a\nA3,a\nB1,b\nB2,b\nB3,b\n")
	line := "screen - --samples s.yaml --target group --keep gene,p --min-observed 0.5 --test moderated " +
		"--out r.csv --report r.html"
	testkit.Says(t, withInput(t, proteins, 0, strings.Fields(line)...).all(),
		"1 feature", "--min-observed", "1 is lower: P1 (=TP53)")
	testkit.Says(t, testkit.ReadFile(t, "r.csv"), ",p_missing,gene,p (kept)\n", ",'=TP53,x\n")
	testkit.Says(t, testkit.ReadFile(t, "r.html"), ">gene<", ">EGFR<", "P2 (EGFR) · p = ")
	if strings.Contains(testkit.ReadFile(t, "r.csv"), "P3") {
		t.Error("the sparse feature is ranked")
	}
}
