package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/shell"
)

// This file keeps the command line as it was typed, and words from it the commands that are printed and recorded.

// givenFlag is one use of a flag.
type givenFlag struct {
	*pflag.Flag
	text string // Its value, as it was typed.
}

// review looks at the whole command line before any command starts. It notes the files that are read, so that none
// is overwritten, and warns of a flag that is given twice. pflag keeps only a flag's last value, so the line is parsed
// again to see them all.
func (a *app) review(cmd *cobra.Command, line, arguments []string) error {
	a.cmd = cmd
	if len(arguments) > 0 {
		a.operand = arguments[0]
	}
	if len(arguments) > 1 && cmd.ArgsLenAtDash() == 1 {
		a.outside = arguments[1:]
	}
	again := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	again.AddFlagSet(cmd.Flags())
	values := map[string][]string{}
	err := again.ParseAll(line, func(flag *pflag.Flag, text string) error {
		if !addsUp(flag) {
			a.given = slices.DeleteFunc(a.given, func(earlier givenFlag) bool { return earlier.Flag == flag })
		}
		a.given = append(a.given, givenFlag{flag, text})
		values[flag.Name] = append(values[flag.Name], text)
		return nil
	})

	for _, path := range slices.Concat(arguments, values["estimates"], values["baseline"], values["samples"]) {
		if path == "-" {
			a.inputs.AddStandardInput(cmd.InOrStdin())
		} else {
			a.inputs.Add(path)
		}
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if texts := values[flag.Name]; len(texts) > 1 && !addsUp(flag) {
			last := input.Quote(texts[len(texts)-1])
			a.warn(fmt.Sprintf("--%s is given %d times; only the last, %s, is used", flag.Name, len(texts), last))
		}
	})
	return err
}

// addsUp reports whether every use of a flag counts, and not only the last.
func addsUp(flag *pflag.Flag) bool {
	_, isList := flag.Value.(pflag.SliceValue)
	return isList || flag.Name == "set"
}

// typed gives the words of the flags with these names, in the order in which they were given.
func (a *app) typed(names ...string) (words []string) {
	for _, flag := range a.given {
		switch name := "--" + flag.Name; {
		case !slices.Contains(names, flag.Name):
		case flag.NoOptDefVal == "":
			words = append(words, name, flag.text)
		case flag.text == flag.NoOptDefVal: // A switch, such as --log2.
			words = append(words, name)
		default:
			words = append(words, name+"="+flag.text)
		}
	}
	return words
}

// commandLine words a command of this program for the shell. outside is what follows --, or nil.
func (a *app) commandLine(name string, arguments, outside []string) string {
	words := append([]string{a.program, name}, arguments...)
	if outside != nil {
		words = slices.Concat(words, []string{"--"}, outside)
	}
	return shell.Join(words...)
}
