package cli

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/publish"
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
			merged, notes, err := store.Merge(cmd.Context(), args[0], c.methods, c.program)
			if err != nil {
				return err
			}
			c.warn(notes...)
			if filepath.IsAbs(merged.Arguments[0]) { // Otherwise it is the name of a built-in scenario.
				merged.Scenario.Path = merged.Arguments[0]
			}
			line := c.commandLine(append([]string{"run"}, merged.Arguments...), merged.Command())
			out, err := work.open(c, cmp.Or(work.out, args[0]), publish.Run, line)
			if err != nil {
				return err
			}
			defer out.Close()
			return c.publishPart(cmd.Context(), out, merged)
		},
	}
	work.addWorkers(cmd)
	work.addNoPlots(cmd)
	cmd.Flags().StringVar(&work.out, "out", "", "write into this `FOLDER` (default: DIR itself)")
	return cmd
}
