//go:build unix

package slurm_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/imputesim/internal/study/slurm"
)

func TestATaskGetsEachWordAsItWasGiven(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "it's $HOME\n%s")
	program := filepath.Join(t.TempDir(), "show words")
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(program, []byte("#!/bin/sh\nprintf '%s|' \"$PWD\" \"$@\""), 0o777); err != nil {
		t.Fatal(err)
	}
	script, err := slurm.Job{
		Name: "mine", Program: program, Out: "/o t", Arguments: []string{"/s.yaml", "--set", "n=[2, 3]"}, Shards: 9,
		CPUs:    2,
		Command: []string{"Rscript", "my `script`.R", "", "a\nb"}, Folder: folder,
	}.Script()
	if err != nil {
		t.Fatal(err)
	}
	task := exec.CommandContext(t.Context(), "sh")
	task.Stdin, task.Env = strings.NewReader(script), []string{"SLURM_ARRAY_TASK_ID=4", "SLURM_CPUS_PER_TASK=2"}
	got, err := task.CombinedOutput()
	want := folder + "|run|/s.yaml|--set|n=[2, 3]|--out|/o t|--shard|4/9|--workers|2|--|Rscript|my `script`.R||a\nb|"
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
