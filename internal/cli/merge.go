package cli

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/study/store"
)

func mergeCommand(c *console) *cobra.Command {
	var work workFlags
	cmd := &cobra.Command{
		Use:   "merge DIR",
		Short: "Join the shards in a folder into one run's results",
		Long: `Join the parts that run --shard wrote into DIR. The result is the same, byte for
byte, as one run's. If a part is missing or unfinished, merge prints the command
that reruns it, and writes nothing.`,
		Example: "  imputesim merge parts",
		Args:    oneArgument("the folder that holds the shards"),
		RunE: func(cmd *cobra.Command, args []string) error {
			merged, err := store.Merge(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			c.warn(merged.Notes...)
			if filepath.IsAbs(merged.Arguments[0]) { // Otherwise it is the name of a built-in scenario.
				merged.Path = merged.Arguments[0]
			}
			out, err := work.open(c, cmp.Or(work.out, args[0]), "run", "imputesim run "+shell.Join(merged.Arguments...))
			if err != nil {
				return err
			}
			defer out.Dir.Close()
			return c.publish(cmd.Context(), out, merged.Summary)
		},
	}
	work.addWorkers(cmd)
	work.addNoPlots(cmd)
	cmd.Flags().StringVar(&work.out, "out", "", "write into this `FOLDER` (default: DIR itself)")
	return cmd
}
