package cli

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/study/store"
)

func mergeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge DIR",
		Short: "Join the shards in a folder into one run's results",
		Long: `Join the parts that run --shard wrote into DIR. The result is the same, byte for
byte, as one run's. If a part is missing or unfinished, merge prints the command
that reruns it, and writes nothing.`,
		Example: "  imputesim merge parts",
		Args:    oneArgument("the folder that holds the shards"),
		RunE:    does(a.merge),
	}
	a.addOutput(cmd, "write into this `FOLDER` (default: DIR itself)")
	return cmd
}

func (a *app) merge() error {
	merged, notes, err := store.Merge(a.ctx, a.operand, a.methods, a.program)
	if err != nil {
		return err
	}
	a.warn(notes...)
	if filepath.IsAbs(merged.Arguments[0]) { // Otherwise it is the name of a built-in scenario.
		merged.Scenario.Path = merged.Arguments[0]
	}
	out, err := a.open(cmp.Or(a.out, a.operand), publish.Run, a.commandLine("run", merged.Arguments, merged.Command()))
	if err != nil {
		return err
	}
	return a.publishPart(out, merged)
}
