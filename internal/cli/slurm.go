package cli

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/slurm"
)

func slurmCommand(a *app) *cobra.Command {
	var job slurm.Job
	cmd := &cobra.Command{
		Use:   "slurm SCENARIO --shards N [-- COMMAND…]",
		Short: "Print a Slurm batch script that runs a scenario as a job array",
		Long: `Print a batch script for a job array, with a task for each shard. The program,
the scenario and the output folder must be on a disk that the nodes share.`,
		Example: `  imputesim slurm mine.yaml --shards 50 --replicates 1e8 > job.sh
  sbatch --wait job.sh
  imputesim merge results/mine`,
		RunE: does(func() error { return a.printScript(job) }),
	}
	a.addScenarioAndCommand(cmd)
	cmd.Flags().StringVar(&a.out, "out", "", outUsage)
	addParsed(cmd, &job.Shards, "shards", "", "split the run into `N` tasks", whole(1, unlimited))
	addParsed(cmd, &job.CPUs, "cpus", "1", "ask for `N` cores for each task", whole(1, unlimited))
	cobra.CheckErr(cmd.MarkFlagRequired("shards"))
	return cmd
}

// printScript completes a job that has its size, and prints it.
func (a *app) printScript(job slurm.Job) error {
	s, err := a.load(scenario.Loader{})
	if err != nil {
		return err
	}
	if input.Fleeting(s.Path) {
		return input.At(s.Path, 0,
			"is a pipe or standard input, which the job's tasks can't read; save the scenario in a file")
	}
	if err := a.outside.Check(); a.outside != nil && err != nil {
		a.warn(err.Error()) // The nodes may have programs that this machine lacks.
	}
	var noProgram, noOut, noFolder error
	job.Name, job.Arguments, job.Command = s.Folder(), a.portableArguments(s), a.outside
	job.Folder, noFolder = os.Getwd()
	job.Program, noProgram = os.Executable()
	job.Out, noOut = filepath.Abs(a.folder(s))
	if err := errors.Join(noProgram, noOut, noFolder); err != nil {
		return err
	}
	if madeByGoRun(job.Program) {
		a.warn("go run's copy of the program may be gone when the tasks start; make one with go build")
	}
	script, err := job.Script()
	a.emit(script)
	return err
}
