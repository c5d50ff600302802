package cli

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/method"
)

// asProgram makes the test binary act as the program, so that tests can signal and kill it.
const asProgram = "IMPUTESIM_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		saveInterval = 10 * time.Millisecond
		Main(method.Standard)
	}
	os.Exit(m.Run())
}

type output struct{ stdout, stderr string }

func (o output) all() string { return strings.Join(strings.Fields(o.stdout+o.stderr), " ") }

func imputesim(t *testing.T, want exitStatus, args ...string) output {
	t.Helper()
	return withInput(t, "", want, args...)
}

func withInput(t *testing.T, stdin string, want exitStatus, args ...string) output {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if got := execute(t.Context(), method.Standard, args, strings.NewReader(stdin), &stdout, &stderr); got != want {
		t.Fatalf("%q gave status %d, want %d:\n%s%s", args, got, want, &stdout, &stderr)
	}
	return output{stdout.String(), stderr.String()}
}

// inScratch moves the test into a new folder that holds s.yaml.
func inScratch(t *testing.T, scenario string) {
	t.Chdir(filepath.Dir(testkit.TempFile(t, "s.yaml", scenario)))
}

var snapshot = testkit.Snapshot

func expectFiles(t *testing.T, folder, want string) {
	t.Helper()
	if got := strings.Join(slices.Sorted(maps.Keys(snapshot(t, folder))), " "); got != want {
		t.Errorf("%s holds %q, want %q", folder, got, want)
	}
}

func TestRunWritesItsFilesAndNoOthers(t *testing.T) {
	inScratch(t, imputesim(t, 0, "init").stdout)
	out := imputesim(t, 0, "run", "s.yaml", "--replicates", "2e3", "--set", "missing=[0.2, 0.5]",
		"--set", "helper_shift=0", "--set", "imputation=[pooled, by-class]")
	testkit.Says(t, out.all(), "4 cells × 2,000 replicates", "0.5 by-class naive", "liberal")
	expectFiles(t, "results/s", "grid.png grid.svg rejection-rate.png rejection-rate.svg report.html run.json "+
		"summary.csv tallies.bin variance-ratio.png variance-ratio.svg")
	testkit.Says(t, testkit.ReadFile(t, "results/s/run.json"), `"format_version": 1`, `"stream_version"`,
		`"moments": 4`, `"replicates": 2000`)
	testkit.Says(t, testkit.ReadFile(t, "results/s/summary.csv"), "cell,mu,mu_1,mu_2,sigma,",
		",sampler,missing_realised,statistic,alpha,level,replicates,undefined,"+
			"rejection_rate,rejection_mcse,rejection_low,rejection_high,variance_ratio,"+
			"variance_ratio_mcse,bias,bias_mcse,empirical_variance,"+
			"theory_variance,theory_variance_ratio,theory_rejection_rate,verdict,note,")

	if out := imputesim(t, 0, "run", "s.yaml", "--replicates", "2e3", "--no-plots", "--quiet"); out.all() != "" {
		t.Errorf("--quiet printed %s", out.all())
	}
	expectFiles(t, "results/s", "run.json summary.csv tallies.bin")
}

func TestTuneWritesItsFiles(t *testing.T) {
	inScratch(t, "n: [20, 50]\nimputation: by-class\nreplicates: 20000")
	testkit.Says(t, imputesim(t, 0, "tune", "s.yaml").all(), "α (95% interval)", "The single α")
	expectFiles(t, "results/s", "tune.csv tune.html tune.json "+
		"tuned-against-formula.png tuned-against-formula.svg tuned-alpha.png tuned-alpha.svg")
	testkit.Says(t, testkit.ReadFile(t, "results/s/tune.csv"),
		",level,alpha,alpha_low,alpha_high,alpha_variance,alpha_theory,rejection_rate,rejection_mcse,note")
}

func TestRefusalsAndDryRunsWriteNothing(t *testing.T) {
	inScratch(t, "n: 20")
	for line, want := range map[string]string{
		"rnu":                    "unknown command",
		"run":                    "takes a scenario",
		"run s.yaml --bogus":     "unknown flag",
		"run absent.yaml":        "absent.yaml",
		"run missing-fractoin":   `did you mean "missing-fraction"`,
		"run s.yaml --set n=1.5": "--set: n:",
		"run s.yaml --set n":     "KEY=VALUE",
		"run s.yaml --workers 0": "whole number",
		"run s.yaml --shard 3/2": "I/N",
		"run s.yaml --shard 1/2 --save-estimates": "save-estimates",
		"run s.yaml --estimates absent.csv":       "absent.csv",
		"tune s.yaml --set mu_2=1":                "not under H0",
		"check s.yaml":                            "nothing to check",
		"dataset s.yaml --cell 2":                 "cells are 1 to 1",
		"dataset s.yaml --replicate 0":            "K or K-L",
		"merge .":                                 "no usable shard",
		"claims 14":                               "1 to 13",
		"slurm s.yaml":                            "shards",
		"slurm s.yaml --shards 1001":              "1000",
		"init nope":                               "the choices are alpha,",
		"screen s.yaml":                           "target",
		"screen s.yaml --target g --fit x":        "needs --helper",
		"screen s.yaml --target g --out s.yaml":   "would be overwritten",
		"sweep --seed x":                          "--seed",
	} {
		testkit.Says(t, imputesim(t, statusBadInput, strings.Fields(line)...).stderr, want)
	}
	testkit.Says(t, imputesim(t, 0, "run", "s.yaml", "--set", "errors=[normal, t5]", "--dry-run").all(),
		"200,000 datasets", "cell 2 (errors=t5): rows", "Time to simulate")
	// With this many replicates, the answer can only come before simulating.
	testkit.Says(t, imputesim(t, statusUnfinished, "run", "s.yaml", "--replicates", "1e11", "--out",
		"s.yaml/out").stderr, "can't write to")
	if entries, err := os.ReadDir("."); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}

func TestCheckStatuses(t *testing.T) {
	inScratch(t, "expect: [{statistic: naive, rejection_rate: [0.045, 0.055]}]")
	imputesim(t, 0, "check", "s.yaml")
	imputesim(t, statusUndecided, "check", "s.yaml", "--replicates", "1000")
	imputesim(t, statusFailed, "check", "s.yaml", "--replicates", "1000", "--set", "imputation=[pooled, class-mean]")
	expectFiles(t, ".", "s.yaml")
	imputesim(t, 0, "check", "s.yaml", "--out", "old", "--no-plots")
	testkit.Says(t, imputesim(t, 0, "check", "s.yaml", "--baseline", "old/summary.csv", "--seed", "2").all(),
		"Against the baseline: 3 rows")
	imputesim(t, statusBadInput, "check", "s.yaml", "--baseline", "old/summary.csv", "--out", "old")
}

func TestDatasetsAndEstimates(t *testing.T) {
	inScratch(t, "n: [100, 4]\nmissing: 0.29\nreplicates: 300")
	out := imputesim(t, 0, "dataset", "s.yaml", "--cell", "1", "--replicate", "2-3")
	if strings.Count(out.stdout, "\n") != 401 || strings.Count(out.stdout, ",NA\n") != 4*29 ||
		!strings.HasPrefix(out.stdout, "cell,replicate,class,h,s\n1,2,1,") {
		t.Errorf("got %.300s", out.stdout)
	}
	testkit.Says(t, out.stderr, "run would draw moments")
	imputesim(t, 0, "run", "s.yaml", "--save-estimates", "--no-plots")
	testkit.Says(t, imputesim(t, 0, "run", "s.yaml", "--estimates", "results/s/estimates.csv").all(), "external")
	testkit.Says(t, snapshot(t, "results/s")["estimates.csv"],
		"cell,replicate,statistic,alpha,difference,variance,df,p,own_p\n1,1,naive,NA,")

	renamed := strings.ReplaceAll(testkit.ReadFile(t, "results/s/estimates.csv"), "naive", "<mine>")
	imputesim(t, 0, "run", "s.yaml", "--estimates", testkit.TempFile(t, "mine.csv", renamed))
	testkit.Says(t, testkit.ReadFile(t, "results/s/report.html")+testkit.ReadFile(t, "results/s/rejection-rate.svg"),
		"&lt;mine&gt;</td>", "&lt;mine&gt;</text>")
}

func TestScreenFromAFileOrAPipe(t *testing.T) {
	trial := testkit.ReadFile(t, "../../docs/examples/trial.csv")
	t.Chdir(filepath.Dir(testkit.TempFile(t, "trial.tsv", strings.ReplaceAll(trial, ",", "\t"))))
	fromFile := imputesim(t, 0, "screen", "trial.tsv", "--target", "outcome", "--helper", "age", "--out", "ranking.csv")
	testkit.Says(t, fromFile.all(), "1 text column (id)", "The naive test would have selected",
		"class-term imputation without noise")
	if piped := withInput(t, trial, 0, "screen", "-", "--target", "outcome", "--helper", "age", "--out",
		"-"); piped.stdout != testkit.ReadFile(t, "ranking.csv") {
		t.Errorf("standard input gives\n%s", piped.stdout)
	}
	expectFiles(t, ".", "ranking.csv trial.tsv")
	testkit.Says(t, withInput(t, "g,x\na,1\na,2\nb,4\nb,7\n", 0, "screen", "-", "--target", "g").stderr,
		"q can be liberal")

	inScratch(t, imputesim(t, 0, "screen", "trial.tsv", "--target", "outcome", "--helper", "age", "--fit",
		"marker_3").stdout)
	for _, command := range []string{"run", "tune"} {
		if out := imputesim(t, 0, command, "s.yaml", "--replicates", "2000", "--no-plots"); strings.Contains(out.stderr,
			"warning") {
			t.Error(out.stderr)
		}
	}
}

func TestSweepInAnEmptyFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	out := imputesim(t, 0, "sweep", "--replicates", "20", "--no-plots")
	if strings.Count(out.stdout, ": inconclusive as stated.\n") != 13 {
		t.Error(out.stdout)
	}
	files := snapshot(t, "results")
	testkit.Says(t, files["claims.csv"]+files["missing-fraction/summary.csv"],
		"claim,statement,setting,measure,claimed,observed,mcse,finding,own_setting\n1,", "eq27")

	testkit.Must(t, os.WriteFile("README.md", []byte("mine"), 0o666))
	testkit.Says(t, imputesim(t, statusBadInput, "sweep", "--out", ".").stderr, "README.md", "would replace it")
}

func TestVersionAndCompletion(t *testing.T) {
	testkit.Says(t, imputesim(t, 0, "--version").stdout, "imputesim version ")
	testkit.Says(t, imputesim(t, 0, "completion", "bash").stdout, "__imputesim")
	testkit.Says(t, imputesim(t, 0, "__complete", "run", "").stdout, "helper-shift")
}
