// Package slurm writes the batch script that runs a scenario as a job array.
package slurm

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/shell"
)

// MaxShards is where Slurm's array indices stop, unless a site raises MaxArraySize.
const MaxShards = 1000

// Job is a run split over an array. Its paths are absolute, since a task may start anywhere.
type Job struct {
	Name, Program, Out string
	Arguments          []string // The scenario and its overrides.
	Shards, CPUs       int

	Command []string // The user's program, if the run scores one.
	Folder  string   // Where that is run, since its words may hold relative paths.
}

// Script is the job's batch script.
func (j Job) Script() (string, error) {
	if j.Shards < 1 || j.Shards > MaxShards || j.CPUs < 1 {
		return "", input.Errorf("--shards must be from 1 to %d, where Slurm's array indices stop, "+
			"and --cpus at least 1", MaxShards)
	}
	// A line break would end the comment that shows the merge, and let the rest of the path run.
	if strings.ContainsFunc(j.Program+j.Out, unicode.IsControl) {
		return "", input.Errorf("the paths of the program and of --out can't hold control characters")
	}
	run := shell.Join(slices.Concat([]string{j.Program, "run"}, j.Arguments, []string{"--out", j.Out})...)
	var enter, command string
	if len(j.Command) > 0 {
		enter, command = "cd "+shell.Join(j.Folder)+" || exit\n\n", " \\\n  -- "+shell.Join(j.Command...)
	}
	return fmt.Sprintf(`#!/bin/sh
#SBATCH --job-name=imputesim-%s
#SBATCH --array=1-%d
#SBATCH --cpus-per-task=%d
#SBATCH --requeue
#
# Save this as job.sh. Add your site's --time and --partition, submit it, and merge:
#
#   sbatch --wait job.sh
#   %s
#
# merge names each part that is missing or unfinished. To rerun part I: sbatch --array=I job.sh
# A task that is cancelled, requeued or out of time saves its progress, and resumes when it runs again.

%s# exec lets Slurm's SIGTERM reach the program. A task may see more cores than it was given.
exec %s \
  --shard "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}/%[2]d" --workers "${SLURM_CPUS_PER_TASK:-1}"%[7]s
`, j.Name, j.Shards, j.CPUs, shell.Join(j.Program, "merge", j.Out), enter, run, command), nil
}
