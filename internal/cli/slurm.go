package cli

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/study/slurm"
)

func slurmCommand(c *console) *cobra.Command {
	var flags scenarioFlags
	var work workFlags
	var job slurm.Job
	cmd := &cobra.Command{
		Use:   "slurm SCENARIO --shards N [-- COMMAND…]",
		Short: "Print a Slurm batch script that runs a scenario as a job array",
		Long: `Print a batch script for a job array, with a task for each shard. The program,
the scenario and the output folder must be on a disk that the nodes share.`,
		Example: `  imputesim slurm mine.yaml --shards 50 --replicates 1e8 > job.sh
  sbatch --wait job.sh
  imputesim merge results/mine`,
		RunE: func(_ *cobra.Command, args []string) error {
			s, err := flags.load(c, args[0])
			if err != nil {
				return err
			}
			if input.Fleeting(s.Path) {
				return input.At(s.Path, 0,
					"is a pipe or standard input, which the job's tasks can't read; save the scenario in a file")
			}
			if flags.outside != nil { // The nodes may have programs that this machine lacks.
				if err := flags.outside.Check(); err != nil {
					c.warn(err.Error())
				}
			}
			var noProgram, noOut, noFolder error
			job.Name, job.Command = s.Folder(), flags.outside
			job.Folder, noFolder = os.Getwd()
			job.Program, noProgram = os.Executable()
			job.Out, noOut = filepath.Abs(work.folder(s))
			job.Arguments = flags.portableArguments(s, args[0])
			if err := errors.Join(noProgram, noOut, noFolder); err != nil {
				return err
			}
			if madeByGoRun(job.Program) {
				c.warn("go run's copy of the program may be gone when the tasks start; make one with go build")
			}
			script, err := job.Script()
			c.emit(script)
			return err
		},
	}
	flags.add(cmd)
	flags.addCommand(cmd)
	cmd.Flags().StringVar(&work.out, "out", "", outUsage)
	cmd.Flags().IntVar(&job.Shards, "shards", 0, "split the run into `N` tasks")
	cmd.Flags().IntVar(&job.CPUs, "cpus", 1, "ask for `N` cores for each task")
	cobra.CheckErr(cmd.MarkFlagRequired("shards"))
	return cmd
}
