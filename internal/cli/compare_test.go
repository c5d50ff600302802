package cli

import (
	"os"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

// inTableScratch moves the test into a folder that holds "my table.csv", drawn from a scenario with these keys.
func inTableScratch(t *testing.T, keys string) {
	t.Chdir(t.TempDir())
	put(t, "table.yaml", "{"+keys+"}")
	put(t, "my table.csv", imputesim(t, 0, "dataset", "table.yaml").stdout)
}

func compareLine(more ...string) []string {
	return append([]string{"compare", "my table.csv", "--target", "class", "--test", "naive,moderated"}, more...)
}

const smallTableKeys = "features: 40, n: 8, missing: 0.2, mechanism: mcar-bernoulli, effect: 3"

func TestCompareWritesTheSameFilesOnAnyWorkers(t *testing.T) {
	inTableScratch(t, smallTableKeys)
	out := imputesim(t, 0, compareLine("--workers", "1", "--out", "one")...)
	imputesim(t, 0, compareLine("--workers", "3", "--out", "three")...)
	imputesim(t, 0, compareLine("--seed", "2", "--out", "reseeded")...)
	expectFiles(t, "one", "compare.csv compare.html compare.json")
	expectUnchanged(t, "three", testkit.Snapshot(t, "one"))
	table := testkit.ReadFile(t, "one/compare.csv")
	if table == testkit.ReadFile(t, "reseeded/compare.csv") {
		t.Error("another seed gave the same numbers")
	}
	testkit.Says(t, table, "gaps,imputation,statistic,level,replicates,fdr,fdr_mcse,fdr_low,fdr_high,sensitivity,"+
		"sensitivity_mcse,selected,selected_mcse,untested,untested_mcse,auc,auc_mcse,rejection_rate,rejection_mcse,"+
		"verdict,note,recommended\nrandom,none,naive,0.05,200,")
	if rows, winners := len(testkit.Records(t, table)), strings.Count(table, ",true\n"); rows != 2*14 || winners != 2 {
		t.Errorf("%d rows and %d winners, want 14 pipelines and one winner under each of two readings", rows, winners)
	}
	testkit.Says(t, out.all(), "With only 8 rows in a class, the rates are rough", "can't show a batch")
}

func TestCompareEndsWithACommandThatRuns(t *testing.T) {
	inTableScratch(t, smallTableKeys)
	lines := strings.Split(strings.TrimSpace(imputesim(t, 0, compareLine("--level", "0.1")...).stdout), "\n")
	flags, found := strings.CutPrefix(lines[len(lines)-1], "imputesim screen 'my table.csv' ")
	if !found {
		t.Fatalf("it ends with %q", lines[len(lines)-1])
	}
	testkit.Says(t, flags, "--level 0.1", "--test")
	imputesim(t, 0, append([]string{"screen", "my table.csv"}, strings.Fields(flags)...)...)
}

func TestCompareRacesACommand(t *testing.T) {
	inTableScratch(t, smallTableKeys)
	const (
		fillWithZero = `{ gsub(/NA/, "0"); print }`
		selectAll    = `BEGIN { FS = ","; print "feature,p" } NR == 1 { for (j = 2; j <= NF; j++) print $j ",0.001" }`
	)
	for script, want := range map[string][]string{
		fillWithZero: {"Your command, followed by the", "test, passed", "external,naive", "external,moderated"},
		selectAll:    {"Your command is liberal", "Avoid your command", "external,external"},
	} {
		args := compareLine("--impute", "none", "--gaps", "random", "--level", "0.2", "--replicates", "50")
		out := imputesim(t, 0, append(args, "--out", "out", "--", "awk", script)...)
		testkit.Says(t, out.all()+testkit.ReadFile(t, "out/compare.csv"), append(want, "imputesim screen")...)
	}
}

func TestCompareFitsTheRaceToTheTable(t *testing.T) {
	for keys, want := range map[string]string{
		"features: 20, n: 8, missing: 0":   "only the tests were compared",
		"features: 3, n: 8, missing: 0.25": "The method low-rank was left out",
	} {
		inTableScratch(t, keys)
		testkit.Says(t, imputesim(t, 0, compareLine("--out", "out")...).all(), want)
		for _, row := range testkit.Records(t, testkit.ReadFile(t, "out/compare.csv")) {
			if row["imputation"] == "low-rank" || (row["gaps"] == "none") != strings.HasSuffix(keys, "missing: 0") {
				t.Errorf("%s: there is a row for %s under %s", keys, row["imputation"], row["gaps"])
			}
		}
	}
}

func TestCompareSaysWhatItWouldDoOrWhyItCannot(t *testing.T) {
	inTableScratch(t, smallTableKeys)
	testkit.Says(t, imputesim(t, 0, compareLine("--dry-run", "--out", "out")...).all(), "on 200 copies", "Time to")
	put(t, "sparse.csv", "class,a,b\n1,1,5\n1,NA,7\n2,3,2\n2,4,9\n")
	for flags, want := range map[string]string{
		"--impute medain":   `did you mean "median"`,
		"--gaps high":       "random, low",
		"--level 0.01,0.05": "one number",
		"--real 5":          "between 0 and 1",
		"--effect -1":       "above 0",
		"--level 0.000001":  "its default is 10/level",
	} {
		testkit.Says(t, imputesim(t, statusBadInput, compareLine(strings.Fields(flags+" --out out")...)...).all(), want)
	}
	refusal := imputesim(t, statusBadInput, "compare", "sparse.csv", "--target", "class", "--out", "out")
	testkit.Says(t, refusal.all(), "sparse.csv: fewer than 2 features have 2 values in each class")
	if _, err := os.Stat("out"); err == nil {
		t.Error("a folder was left behind")
	}
}

func TestCompareFiltersEachCopyAsScreenWould(t *testing.T) {
	inTableScratch(t, smallTableKeys)
	// Each feature that is kept has a class without gaps, but few still do once the rows are dealt again.
	imputesim(t, 0, compareLine("--min-observed", "1", "--impute", "median", "--gaps", "random", "--out", "out")...)
	for _, row := range testkit.Records(t, testkit.ReadFile(t, "out/compare.csv")) {
		if row["untested"] == "0" {
			t.Errorf("%s + %s tested every feature of every copy", row["imputation"], row["statistic"])
		}
	}
}

func TestCompareWarnsWhereFewDiscoveriesCanBeFalse(t *testing.T) {
	inTableScratch(t, smallTableKeys)
	for share, warns := range map[string]bool{"0.99": true, "0.5": false} {
		said := imputesim(t, 0, compareLine("--impute", "none", "--real", share)...).all()
		if strings.Contains(strings.Join(strings.Fields(said), " "), "even a bad pipeline may hold") != warns {
			t.Errorf("with --real %s it says: %s", share, said)
		}
	}
}
