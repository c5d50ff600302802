//go:build unix

package cli

import (
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

func TestSolveWritesItsFilesForAnyWorkers(t *testing.T) {
	inScratch(t, "mu_2: 1\nmissing: [0, 0.5]\nimputation: by-class\nstatistics: naive\nreplicates: 4000")
	question := []string{"solve", "s.yaml", "--for", "n", "--target", "rejection_rate=0.8"}
	testkit.Says(t, imputesim(t, 0, question...).all(),
		"95% interval", "naive (missing = 0.5): it doesn't hold its level")
	expectFiles(t, "results/s", "solve.csv solve.html solve.json solve.png solve.svg")
	table := testkit.ReadFile(t, "results/s/solve.csv")
	testkit.Says(t, table,
		"missing,statistic,level,key,solution,solution_low,solution_high,achieved,achieved_mcse,holds_level,note\n")
	testkit.Says(t, testkit.ReadFile(t, "results/s/solve.html"), "reaches it at n = ", "--for n --target")

	imputesim(t, 0, append(question, "--workers", "3", "--no-plots", "--out", "again")...)
	expectFiles(t, "again", "solve.csv solve.json")
	if testkit.ReadFile(t, "again/solve.csv") != table {
		t.Error("the workers changed the solution")
	}
	testkit.Says(t, imputesim(t, 2, "solve", "s.yaml").all(), "needs --for and --target")
}

func TestSolveAsksForNoTwinSinceItAddsItsOwn(t *testing.T) {
	inScratch(t, "mu_2: 1\nadjust_power: true\nstatistics: naive\nreplicates: 1000")
	const warning = "with no twin"
	testkit.Says(t, imputesim(t, 0, "run", "s.yaml", "--dry-run").all(), warning)
	said := imputesim(t, 0, "solve", "s.yaml", "--for", "n", "--target", "adjusted_power=0.8", "--no-plots").all()
	if strings.Contains(said, warning) {
		t.Errorf("solve said: %s", said)
	}
}

// The command's estimate is its parameter k, so its bias first reaches 6.5 at k = 7.
func TestSolveForACommandsParameter(t *testing.T) {
	inScratch(t, "n: 4\nstatistics: naive\nreplicates: 10\nparameters: {k: [1, 20]}")
	put(t, "k.awk", `BEGIN { FS = OFS = ","; print "cell,replicate,statistic,difference,variance,df" }
		NR > 1 && $2 != last { last = $2; print $1, $2, "mine", ENVIRON["IMPUTESIM_K"] + $2 % 2 / 1000, 1, 30 }`)
	imputesim(t, 0, "solve", "s.yaml", "--for", "k", "--target", "bias=6.5", "--no-plots", "--", "awk", "-f", "k.awk")
	testkit.Says(t, testkit.ReadFile(t, "results/s/solve.csv"), "naive,0.05,k,NA,NA,NA,", "mine,0.05,k,7,7,7,7.0005,")
}

// The command fills every gap with 30 SDs, which hides what the same test finds with no imputer.
func TestSolveKeepsACommandsImputerApartFromTheSameTestOfOurs(t *testing.T) {
	inScratch(t, "features: 10\nreal: 0.5\nstatistics: moderated\nreplicates: 10")
	imputesim(t, 0, "solve", "s.yaml", "--for", "n", "--target", "sensitivity=0.7", "--between", "8,12", "--set",
		"effect=3", "--", "sed", "s/NA/30/g")
	rows := testkit.Records(t, testkit.ReadFile(t, "results/s/solve.csv"))
	testkit.Says(t, rows[0]["imputation"]+" "+rows[0]["note"], "none never reached: it stays above")
	testkit.Says(t, rows[1]["imputation"]+" "+rows[1]["note"], "external never reached: it stays below")
}
