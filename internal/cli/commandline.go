package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/imputesim/internal/host/input"
)

// inputFlags name files that are read, in whichever command has them.
var inputFlags = []string{"estimates", "baseline", "samples"}

const repeatableMark = "repeatable"

// repeatable marks flags that use every value they are given. A flag that holds a list needs no mark.
func repeatable(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cobra.CheckErr(cmd.Flags().SetAnnotation(name, repeatableMark, nil))
	}
}

// review looks at the whole command line before any command starts. It notes the files that are read, so that none
// is overwritten, and warns of a flag that is given twice. pflag keeps only a flag's last value, so the line is parsed
// again to see them all.
func (c *console) review(cmd *cobra.Command, line, arguments []string) error {
	for _, argument := range arguments {
		if argument == "-" {
			c.inputs.AddStandardInput(cmd.InOrStdin())
		} else {
			c.inputs.Add(argument)
		}
	}
	given := map[string][]string{}
	again := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	again.AddFlagSet(cmd.Flags())
	err := again.ParseAll(line, func(flag *pflag.Flag, value string) error {
		given[flag.Name] = append(given[flag.Name], value)
		if slices.Contains(inputFlags, flag.Name) {
			c.inputs.Add(value)
		}
		return nil
	})
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		_, isList := flag.Value.(pflag.SliceValue)
		_, marked := flag.Annotations[repeatableMark]
		if values := given[flag.Name]; len(values) > 1 && !isList && !marked {
			last := input.Quote(values[len(values)-1])
			c.warn(fmt.Sprintf("--%s is given %d times; only the last, %s, is used", flag.Name, len(values), last))
		}
	})
	return err
}

// wholeNumber is an integer flag that reads a number as a scenario does. By itself, pflag takes 010 for 8.
type wholeNumber struct{ pflag.Value }

func (w wholeNumber) Set(text string) error {
	if exact, err := strconv.ParseUint(text, 10, 64); err == nil { // A seed may be past int64.
		return w.Value.Set(strconv.FormatUint(exact, 10))
	}
	number, err := input.Whole(text)
	if err != nil {
		return err
	}
	return w.Value.Set(strconv.FormatInt(number, 10))
}

// readNumbersAsTyped makes a [wholeNumber] of every integer flag of the commands.
func readNumbersAsTyped(commands []*cobra.Command) {
	for _, cmd := range commands {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if slices.Contains([]string{"int", "int64", "uint", "uint64"}, flag.Value.Type()) {
				flag.Value = wholeNumber{flag.Value}
			}
		})
	}
}
