//go:build unix

package cli

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

const tinyTable = "g,x\na,1\na,2\nb,4\nb,7\n"

// put writes a user's file, and any folders that it needs.
func put(t *testing.T, path, text string) {
	t.Helper()
	testkit.Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	testkit.Must(t, os.WriteFile(path, []byte(text), 0o666))
}

func expectUnchanged(t *testing.T, folder string, before map[string]string) {
	t.Helper()
	if after := snapshot(t, folder); !maps.Equal(before, after) {
		t.Errorf("%s changed from %v to %v", folder, slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)))
	}
}

func expectNothingSetAside(t *testing.T, out output) {
	t.Helper()
	if strings.Contains(out.stderr, "set aside") {
		t.Error(out.stderr)
	}
}

// quickRun is a run of a few replicates with no figures.
func quickRun(t *testing.T, args ...string) output {
	t.Helper()
	return imputesim(t, 0, append([]string{"run", "--replicates", "100", "--no-plots"}, args...)...)
}

func TestNoCommandDestroysItsInput(t *testing.T) {
	inScratch(t, "replicates: 100\nexpect: [{statistic: naive, bias: [-9, 9]}]")
	imputesim(t, 0, "run", "s.yaml", "--save-estimates", "--no-plots", "--out", "own")
	put(t, "d/summary.csv", testkit.ReadFile(t, "own/estimates.csv"))
	put(t, "t.csv", tinyTable)
	for _, name := range []string{"run.json", "tune.json", "estimates.csv", "variance-ratio.svg"} {
		put(t, filepath.Join(strings.ReplaceAll(name, ".", "-"), name), `{"replicates": 2000}`)
	}
	testkit.Must(t, os.Symlink("t.csv", "soft.csv"))
	testkit.Must(t, os.Link("t.csv", "hard.csv"))
	before := snapshot(t, ".")
	for _, line := range []string{
		"screen t.csv --target g --out ./t.csv",
		"screen t.csv --target g --out soft.csv",
		"screen hard.csv --target g --out t.csv",
		"screen - --target g --out t.csv",
		"screen /dev/stdin --target g --out t.csv",
		"run s.yaml --estimates d/summary.csv --out d",
		"check s.yaml --estimates d/summary.csv --out d/../d",
		"check s.yaml --baseline own/summary.csv --out own",
		"run run-json/run.json --out run-json",
		"tune tune-json/tune.json --out tune-json",
		"run estimates-csv/estimates.csv --save-estimates --out estimates-csv",
	} {
		cmd, printed := program(t, "exec < t.csv;", strings.Fields(line)...)
		testkit.Refused(t, cmd.Run(), "exit status 2")
		testkit.Says(t, line+": "+printed.String(), "would be overwritten")
		expectUnchanged(t, ".", before)
	}
	imputesim(t, statusBadInput, "run", "variance-ratio-svg/variance-ratio.svg", "--out", "variance-ratio-svg")
	testkit.Says(t, testkit.ReadFile(t, "variance-ratio-svg/variance-ratio.svg"), `{"replicates": 2000}`)
}

func TestAUsersFileIsSetAside(t *testing.T) {
	inScratch(t, "n: 20")
	put(t, "d/summary.csv", "my notes")
	put(t, "d/other.txt", "untouched")
	testkit.Says(t, quickRun(t, "s.yaml", "--out", "d", "--quiet").stderr, "set aside in d/earlier-1: summary.csv")
	edited := testkit.ReadFile(t, "d/summary.csv") + "my row\n"
	put(t, "d/summary.csv", edited)
	testkit.Says(t, quickRun(t, "s.yaml", "--out", "d").stderr, "set aside in d/earlier-2: summary.csv")
	expectFiles(t, "d", "earlier-1/summary.csv earlier-2/summary.csv other.txt run.json summary.csv tallies.bin")
	if files := snapshot(t, "d"); files["earlier-1/summary.csv"] != "my notes" ||
		files["earlier-2/summary.csv"] != edited {
		t.Errorf("got %v", files)
	}
}

func TestAnotherScenariosResultsAreSetAsideWhole(t *testing.T) {
	inScratch(t, "")
	put(t, "under.yaml", "name: n < 50\nn: 20")
	put(t, "over.yaml", "name: n > 50\nn: 80")
	put(t, "a/main.yaml", "n: 20")
	put(t, "b/main.yaml", "n: 80")
	for folder, files := range map[string][2]string{
		"results/n-50": {"under.yaml", "over.yaml"}, "results/main": {"a/main.yaml", "b/main.yaml"},
	} {
		quickRun(t, files[0], "--save-estimates")
		first := snapshot(t, folder)
		testkit.Says(t, quickRun(t, files[1]).stderr, "the results of other work", folder+"/earlier-1")
		expectUnchanged(t, folder+"/earlier-1", first)
	}
	for _, file := range []string{"a/main.yaml", "b/main.yaml"} {
		quickRun(t, file, "--shard", "1/1", "--out", filepath.Dir(file))
		imputesim(t, 0, "merge", filepath.Dir(file), "--no-plots", "--out", "merged")
	}
	expectFiles(t, "merged",
		"earlier-1/run.json earlier-1/summary.csv earlier-1/tallies.bin run.json summary.csv tallies.bin")
}

func TestAnEditedScenarioReplacesItsOwnResults(t *testing.T) {
	inScratch(t, "")
	put(t, "project/s.yaml", "n: 20")
	quickRun(t, "project/s.yaml", "--out", "project/out")
	testkit.Must(t, os.Chmod("project/out/summary.csv", 0o600))
	testkit.Must(t, os.Rename("project", "moved"))
	t.Chdir("moved")
	put(t, "s.yaml", "n: [30, 40]")
	quickRun(t, "./s.yaml", "--out", "out", "--seed", "2")
	expectFiles(t, "out", "run.json summary.csv tallies.bin")
	expectMode(t, "out/summary.csv", 0o600)
}

func expectMode(t *testing.T, path string, want os.FileMode) {
	t.Helper()
	if info, err := os.Lstat(path); err != nil || info.Mode() != want {
		t.Errorf("%s is %v, %v; want mode %v", path, info, err, want)
	}
}

func TestTheFirstReleasesFolderIsKnownAsOurOwn(t *testing.T) {
	stored := snapshot(t, "../../cmd/imputesim/testdata/v1/stored")
	for _, c := range []struct {
		file, added string
		own         bool
	}{{"scenario.yaml", "", true}, {"./scenario.yaml", "", true}, {"scenario.yaml", "mu_h: 1", true},
		{"b/scenario.yaml", "mu_h: 1", false}} {
		t.Chdir(t.TempDir())
		put(t, c.file, stored["scenario.yaml"]+c.added)
		put(t, "d/run.json", stored["run.json"])
		put(t, "d/summary.csv", stored["summary.csv"])
		imputesim(t, 0, "run", c.file, "--no-plots", "--out", "d")
		if exists("d/earlier-1") == c.own {
			t.Errorf("%+v: the folder holds %v", c, slices.Sorted(maps.Keys(snapshot(t, "d"))))
		}
	}
}

func TestASweepReplacesOnlyItsOwnAndAllAtOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	sweep := func(want exitStatus, seed string) output {
		return imputesim(t, want, "sweep", "--replicates", "20", "--no-plots", "--seed", seed)
	}
	quickRun(t, "sample-size", "--set", "n=[11, 12]")
	customised := snapshot(t, "results/sample-size")
	testkit.Says(t, sweep(0, "1").stderr, "results/sample-size/earlier-1")
	expectUnchanged(t, "results/sample-size/earlier-1", customised)

	// A fresh clone has the tables, but no record.
	for name := range snapshot(t, "results") {
		if filepath.Ext(name) == ".json" {
			testkit.Must(t, os.Remove(filepath.Join("results", name)))
		}
	}
	expectNothingSetAside(t, sweep(0, "2"))

	testkit.Must(t, os.Remove("results/sweep.sha256"))
	testkit.Must(t, os.Mkdir("results/sweep.sha256", 0o777)) // It is the last file to be written.
	before := snapshot(t, "results")
	testkit.Says(t, sweep(statusUnfinished, "3").stderr, "a folder has that name")
	expectUnchanged(t, "results", before)
}

func TestOneFileGoesWhereItIsNamed(t *testing.T) {
	inScratch(t, "")
	screen := func(want exitStatus, out string) output {
		return withInput(t, tinyTable, want, "screen", "-", "--target", "g", "--out", out)
	}
	ranking := screen(0, "-").stdout
	testkit.Says(t, screen(statusBadInput, "ranking.XLSX").stderr, "CSV text, not .XLSX")
	testkit.Must(t, os.Symlink("loop.csv", "loop.csv"))
	testkit.Says(t, screen(statusBadInput, "loop.csv").stderr, "leads back")
	testkit.Must(t, os.Remove("loop.csv"))

	put(t, "kept/private.csv", "old")
	testkit.Must(t, os.Chmod("kept/private.csv", 0o600))
	testkit.Must(t, os.Symlink("kept/private.csv", "link.csv"))
	testkit.Must(t, os.Symlink("../absent.csv", "kept/dangling.csv"))
	for out, written := range map[string]string{
		"new/": "new/ranking.csv", "link.csv": "kept/private.csv", "kept/dangling.csv": "absent.csv",
	} {
		screen(0, out)
		if got := testkit.ReadFile(t, written); got != ranking {
			t.Errorf("--out %s wrote %q", out, got)
		}
	}
	expectMode(t, "kept/private.csv", 0o600)
	expectFiles(t, ".", "absent.csv kept/dangling.csv kept/private.csv link.csv new/ranking.csv s.yaml")

	put(t, "new/ranking.csv", "edited")
	testkit.Says(t, screen(0, "new").stderr, "earlier-1")
	screen(0, "new")
	expectFiles(t, "new", "earlier-1/ranking.csv ranking.csv")
	testkit.Says(t, testkit.ReadFile(t, "new/earlier-1/ranking.csv"), "edited")
}
