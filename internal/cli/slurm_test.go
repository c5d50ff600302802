//go:build slurm && unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/study/store"
)

func command(t *testing.T, name string, args ...string) string {
	t.Helper()
	printed, err := exec.Command(name, args...).CombinedOutput() // With no context, since it also runs in clean-up.
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, printed)
	}
	return strings.TrimSpace(string(printed))
}

func startSlurm(t *testing.T) {
	script, err := filepath.Abs("../../internal/study/slurm/slurm-local.sh")
	testkit.Must(t, err)
	state, err := os.MkdirTemp("/tmp", "slurm") // Its path must be short, and munge wants it open to all.
	testkit.Must(t, err)
	testkit.Must(t, os.Chmod(state, 0o755))
	command(t, "bash", script, "start", state)
	t.Cleanup(func() {
		command(t, "bash", script, "stop", state)
		testkit.Must(t, os.RemoveAll(state))
	})
	t.Setenv("SLURM_CONF", filepath.Join(state, "slurm.conf"))
}

func TestSlurmArrayWithACancelledAndARequeuedTask(t *testing.T) {
	startSlurm(t)
	t.Setenv(asProgram, "1")
	inScratch(t, "n: 2000\nsampler: rows\nreplicates: 300000")
	script := imputesim(t, 0, "slurm", "s.yaml", "--shards", "3", "--out", awkward).stdout
	testkit.Must(t, os.WriteFile("job.sh", []byte(script), 0o666))
	drained := func() bool { return command(t, "squeue", "--noheader") == "" }

	job := command(t, "sbatch", "--parsable", "job.sh")
	for task, stop := range map[int][]string{2: {"scancel", job + "_2"}, 3: {"scontrol", "requeue", job + "_3"}} {
		waitFor(t, "a task to save", func() bool {
			return exists(filepath.Join(awkward, store.Shard{Index: task, Of: 3}.File()))
		})
		command(t, stop[0], stop[1:]...)
	}
	waitFor(t, "the array", drained)
	testkit.Says(t, testkit.ReadFile(t, "slurm-"+job+"_3.out"), "resuming")
	refusal := imputesim(t, statusBadInput, "merge", awkward).stderr
	if testkit.Says(t, refusal, "part 2/3 is unfinished", "--shard 2/3"); strings.Count(refusal, "\n") != 1 ||
		exists(filepath.Join(awkward, "summary.csv")) {
		t.Errorf("merge named another part, or wrote a summary:\n%s", refusal)
	}

	job = command(t, "sbatch", "--parsable", "--array=2", "job.sh")
	waitFor(t, "the rerun", drained)
	testkit.Says(t, testkit.ReadFile(t, "slurm-"+job+"_2.out"), "resuming")
	imputesim(t, 0, "merge", awkward)
	expectSameSummary(t, awkward, "run", "s.yaml")
}

func TestSlurmArrayScoresACommand(t *testing.T) {
	startSlurm(t)
	t.Setenv(asProgram, "1")
	inCommandScratch(t)
	script := imputesim(t, 0, withCommand("slurm", "s.yaml", "--shards", "3", "--out", awkward)...).stdout
	job := testkit.TempFile(t, "job.sh", script)
	command(t, "sbatch", "--wait", "--chdir", filepath.Dir(job), job)
	imputesim(t, 0, "merge", awkward, "--no-plots")
	expectSameAsOneRun(t, awkward)
}
