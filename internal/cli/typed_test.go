//go:build unix

package cli

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/imputesim/internal/dev/testkit"
)

func TestFlagsReadNumbersAsAScenarioDoes(t *testing.T) {
	inScratch(t, "n: 10²")
	for typed, want := range map[string]string{"10⁶": "1,000,000 datasets", "1.3·10⁶": "1,300,000 datasets"} {
		testkit.Says(t, imputesim(t, 0, "run", "s.yaml", "--replicates", typed, "--dry-run").all(), want)
	}
	testkit.Says(t, imputesim(t, 0, "slurm", "s.yaml", "--shards", "010").stdout, "--array=1-10\n")
	testkit.Says(t, imputesim(t, 0, "slurm", "s.yaml", "--shards", "10²").stdout, "--array=1-100\n")
	testkit.Says(t, imputesim(t, statusBadInput, "slurm", "s.yaml", "--shards", "2.5").stderr, "--shards",
		"whole number")
	for _, typed := range []string{"100.000", "100,000", "100 000"} {
		testkit.Says(t, imputesim(t, statusBadInput, "run", "s.yaml", "--replicates", typed).stderr, "write 100000")
	}
}

func TestAFlagGivenTwiceIsWarnedOf(t *testing.T) {
	inScratch(t, "n: 20")
	out := quickRun(t, "s.yaml", "--out", "a", "--out=b", "--seed", "1", "--seed", "2", "--set", "mu=1", "--set", "n=9")
	testkit.Says(t, out.stderr, `--out is given 2 times; only the last, "b", is used`, "--seed is given 2 times")
	if strings.Contains(out.stderr, "--set") {
		t.Error(out.stderr)
	}
	expectFiles(t, ".", "b/run.json b/summary.csv b/tallies.bin s.yaml")
	testkit.Says(t, testkit.ReadFile(t, "b/run.json"), `"seed": 2`)

	out = quickRun(t, "s.yaml", "--set", "n=5", "--set", "n=6", "--set", "seed=3", "--seed", "4")
	testkit.Says(t, out.stderr, `n is given again, so "6" replaces "5"`, `seed is given again, so "4" replaces "3"`)
}

func TestSlurmRefusesAScenarioThatItsTasksCannotRead(t *testing.T) {
	inScratch(t, "n: 20")
	for _, path := range []string{"/dev/fd/0", "/dev/stdin"} {
		for _, before := range []string{"", "exec < s.yaml;"} {
			cmd, printed := program(t, before, "slurm", path, "--shards", "2")
			cmd.Stdin = strings.NewReader("n: 20")
			testkit.Refused(t, cmd.Run(), "exit status 2")
			testkit.Says(t, printed.String(), "save the scenario in a file")
		}
	}
}

func TestOddTextSurvivesShardsAndPages(t *testing.T) {
	inScratch(t, "")
	file := "caf\xe9.yaml"
	if runtime.GOOS == "darwin" { // Its disks take only UTF-8 names.
		file = "café.yaml"
	}
	put(t, file, `{description: "a\uFFFFb\x7f\N", replicates: 100}`)
	imputesim(t, 0, "run", file, "--shard", "1/1", "--out", "d")
	imputesim(t, 0, "merge", "d")
	expectNothingSetAside(t, imputesim(t, 0, "run", file, "--out", "d", "--seed", "2"))
	for name, text := range snapshot(t, "d") {
		if !slices.Contains([]string{".png", ".part", ".bin"}, filepath.Ext(name)) && !utf8.ValidString(text) {
			t.Errorf("%s is not UTF-8", name)
		}
	}
}

func TestADashWithNoCommandGetsAWarning(t *testing.T) {
	inScratch(t, "replicates: 1000")
	testkit.Says(t, imputesim(t, 0, "run", "s.yaml", "--no-plots", "--").stderr, "no command follows --")
}
