package cli

import (
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/table"
)

// addParsed adds a flag that is read and checked before its command starts. usual is its default, as it would be
// typed. If that is empty, the value stays as it is until the flag is given.
func addParsed[T any](cmd *cobra.Command, value *T, name, usual, usage string, parse func(string) (T, error)) {
	set := func(text string) (err error) {
		*value, err = parse(text)
		return err
	}
	cmd.Flags().Func(name, usage, set)
	if usual != "" {
		cmd.Flag(name).DefValue = usual
		cobra.CheckErr(set(usual))
	}
}

// unlimited is the upper limit of a [whole] number that has none.
const unlimited = math.MaxInt

// whole reads a number from low to high as a scenario does. By itself, pflag takes 010 for 8, and refuses 1e6.
func whole[T int | int64](low, high T) func(string) (T, error) {
	return func(text string) (T, error) {
		number, err := input.Whole(text)
		switch {
		case err != nil || number >= int64(low) && number <= int64(high):
			return T(number), err
		case high == unlimited:
			return 0, fmt.Errorf("it must be %d or more", low)
		}
		return 0, fmt.Errorf("it must be a whole number from %d to %d", low, high)
	}
}

func oneArgument(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes %s; it got %s", cmd.Name(), what, table.Plural(len(args), "argument"))
		}
		return nil
	}
}

// checkName refuses a flag's value that is not among the known names.
func checkName(flag, name string, known []string) error {
	if slices.Contains(known, name) {
		return nil
	}
	return input.Errorf("%s: %s is unknown; %s", flag, input.Quote(name), input.Nearest(name, known))
}
