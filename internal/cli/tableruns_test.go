//go:build unix

package cli

import (
	"math"
	"os"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

const smallTables = "features: 20\nn: 8\nmissing: 0.2\neffect: 2.5\nimputation: [none, minimum]\n"

func TestTablesGiveTheSameBytesHoweverTheyAreCut(t *testing.T) {
	inScratch(t, smallTables+"correlation: [0, 0.5]\nversus: moderated\nreplicates: 100")
	into(t, "whole", "--workers 3")
	into(t, "d", "--workers 1 --replicates 40")
	testkit.Says(t, into(t, "d", ""), "going on")
	expectSameTable(t, "d", "whole")
	for _, shard := range []string{"1/3", "2/3", "3/3"} {
		into(t, "parts", "--shard "+shard)
	}
	imputesim(t, 0, "merge", "parts", "--no-plots")
	expectSameTable(t, "parts", "whole")
	testkit.Says(t, imputesim(t, 0, "run", "s.yaml", "--dry-run").all(), "4 cells × 100 replicates", "Time to simulate")
}

// minimumScript fills each gap with its feature's least value, and logs its table. It fails if the file stop exists
// when the log holds five tables.
const minimumScript = `[ -e stop ] && [ $(wc -l < batches.log) -eq 5 ] && exit 1
tee "table-$IMPUTESIM_SEED.csv" | awk -F , -v OFS=, '
{ lines[NR] = $0 }
{ for (i = 2; NR > 1 && i <= NF; i++) if ($i != "NA" && (!(i in low) || $i + 0 < low[i] + 0)) low[i] = $i }
END { for (r = 1; r <= NR; r++) { $0 = lines[r]; for (i = 2; i <= NF; i++) if ($i == "NA") $i = low[i]; print } }'
echo "$IMPUTESIM_SEED" >> batches.log
`

func TestACommandImputesEachTableOnceAndResumes(t *testing.T) {
	inScratch(t, smallTables+"replicates: 12")
	put(t, "minimum.sh", minimumScript)
	put(t, "batches.log", "")
	put(t, "stop", "")
	line := strings.Fields("run s.yaml --no-plots --workers 1 --out d -- sh minimum.sh")
	testkit.Says(t, imputesim(t, statusBadInput, line...).stderr, "table 6", "saved progress")
	testkit.Must(t, os.Remove("stop"))
	testkit.Says(t, imputesim(t, 0, line...).stderr, "resuming")
	if batchesBegun(t) != 12 {
		t.Errorf("the command ran %d times, for 12 tables", batchesBegun(t))
	}
	firstSeed, _, _ := strings.Cut(testkit.ReadFile(t, "batches.log"), "\n")
	if testkit.ReadFile(t, "table-"+firstSeed+".csv") != imputesim(t, 0, "dataset", "s.yaml").stdout {
		t.Error("dataset doesn't print the table that the command read")
	}

	rows := map[string]testkit.Record{}
	for _, row := range testkit.Records(t, testkit.ReadFile(t, "d/summary.csv")) {
		rows[row["imputation"]+" "+row["statistic"]] = row
	}
	for _, test := range []string{"naive", "moderated"} {
		for _, column := range []string{"selected", "auc"} {
			testkit.Close(t, column, rows["external "+test].Number(column), rows["minimum "+test].Number(column), 1e-7)
		}
	}
}

func TestDatasetPrintsATablesTruth(t *testing.T) {
	inScratch(t, "features: 10\nn: 400\nmissing: 0\nreal: 0.4\neffect: 2")
	samples := testkit.Records(t, imputesim(t, 0, "dataset", "s.yaml", "--replicate", "3").stdout)
	total := 0.0
	truths := imputesim(t, 0, "dataset", "s.yaml", "--replicate", "3", "--truth").stdout
	for _, truth := range testkit.Records(t, truths) {
		difference := 0.0
		for _, sample := range samples {
			difference += (2*sample.Number("class") - 3) * sample.Number(truth["feature"]) / 400
		}
		testkit.Agrees(t, truth["feature"], difference, truth.Number("effect"), math.Sqrt(2.0/400))
		total += math.Abs(truth.Number("effect"))
	}
	testkit.Close(t, "the effects' sizes", total, 8, 0)
	testkit.Says(t, imputesim(t, statusBadInput, "dataset", "s.yaml", "--replicate", "1-2").stderr, "one table")
}

func TestCheckGatesTables(t *testing.T) {
	inScratch(t, smallTables+"replicates: 300")
	check := func(want exitStatus, flags ...string) string {
		return imputesim(t, want, append([]string{"check", "s.yaml"}, flags...)...).all()
	}
	const entry = "expect=[{statistic: moderated, where: {imputation: none}, "
	check(0, "--set", entry+"fdr: [0, 0.12], sensitivity: [0.5, 1], untested: [0, 0.01]}]")
	testkit.Says(t, check(statusFailed, "--set", entry+"sensitivity: [0, 0.2]}]"), "moderated: sensitivity is 0.")

	into(t, "old", "")
	testkit.Says(t, check(0, "--baseline", "old/summary.csv", "--seed", "2"), "4 rows", "24 passed")
	into(t, "weaker", "--set effect=2")
	put(t, "weaker.csv", strings.ReplaceAll(testkit.ReadFile(t, "weaker/summary.csv"), ",0.1,2,", ",0.1,2.5,"))
	testkit.Says(t, check(statusFailed, "--baseline", "weaker.csv"), "sensitivity is 0.", "in the baseline")
}

func TestCheckTellsACommandsRowsFromOurOwn(t *testing.T) {
	inScratch(t, smallTables+"statistics: naive\nreplicates: 100\n"+
		"expect: [{statistic: naive, where: {imputation: external}, sensitivity: [0, 0.05]}]")
	command := []string{"--", "sed", "s/NA/1000/g"} // It hides every difference.
	imputesim(t, 0, append(strings.Fields("check s.yaml --no-plots --out old"), command...)...)
	again := imputesim(t, 0, append(strings.Fields("check s.yaml --seed 2 --baseline old/summary.csv"), command...)...)
	testkit.Says(t, again.all(), "Against the baseline: 3 rows")
}
