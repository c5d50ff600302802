package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/paper/claims"
)

func claimsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "claims [NUMBER...]",
		Short:   "Test some or all of the paper's claims, and print the measurements",
		Example: "  imputesim claims 3 6\n  imputesim claims 10 --seed 2 --replicates 1e6",
		RunE: func(_ *cobra.Command, args []string) error {
			var chosen []claims.Claim
			for _, arg := range args {
				number, err := strconv.Atoi(arg)
				if err != nil || number < 1 || number > len(claims.All) {
					return input.Errorf("there is no claim %s; they are numbered 1 to %d",
						input.Quote(arg), len(claims.All))
				}
				chosen = append(chosen, claims.All[number-1])
			}
			if chosen == nil {
				chosen = claims.All
			}
			lab, err := claims.NewLab(a.overrides...)
			if err != nil {
				return err
			}
			checked, err := lab.Check(a.ctx, a.pool("simulating", lab.Cost(chosen)), chosen)
			if err != nil {
				return err
			}
			a.emit(table.Wrap(checked[0].Design, ""))
			for _, claim := range checked {
				a.emit("\n" + claim.Terminal())
			}
			return nil
		},
	}
	a.addSize(cmd)
	a.addWorkers(cmd)
	return cmd
}
