package cli

import (
	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/scenarios"
)

func initCommand(a *app) *cobra.Command {
	var list, tables bool
	cmd := &cobra.Command{
		Use:   "init [NAME]",
		Short: "Print a commented starter scenario, or a built-in one",
		Example: "  imputesim init > mine.yaml\n  imputesim init --table > tables.yaml\n" +
			"  imputesim init --list\n  imputesim init helper-shift",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: scenarios.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case tables && (list || len(args) > 0):
				return input.Errorf("--table prints the starter for tables, so it takes no name and no --list")
			case tables:
				a.emit(scenario.TableStarter(a.methods))
			case list:
				args = scenarios.Names()
			case len(args) == 0:
				a.emit(scenario.Starter(a.methods))
			}
			for _, name := range args {
				s, err := scenario.BuiltIn(name)
				if err != nil {
					return err
				}
				if text, _ := scenarios.Text(name); list {
					a.emit(table.Wrap(name+": "+s.Description, "    "))
				} else {
					a.emit(string(text))
				}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "list the built-in scenarios")
	cmd.Flags().BoolVar(&tables, "table", false, "print a starter that simulates whole tables of features")
	return cmd
}
