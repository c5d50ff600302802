package cli

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/imputesim/internal/pipeline"
)

// This file words the commands on a user's table that are printed and recorded, quoted for the shell.

// lineAgain gives the same numbers: it lacks the flags that say only where they go, or how fast.
func (t *onTable) lineAgain() string {
	matters := func(name string) bool { return !slices.Contains([]string{"out", "report", "workers", "quiet"}, name) }
	return t.commandLine(append([]string{t.cmd.Name(), t.path}, givenFlags(t.cmd, matters)...), t.outside)
}

// readAgain are the arguments with which another command reads the table as this one did, at the same level and seed.
func (t *onTable) readAgain(command string) []string {
	var shared cobra.Command
	new(readFlags).add(&shared)
	isShared := func(name string) bool { return shared.Flags().Lookup(name) != nil }
	return append([]string{command, t.path}, givenFlags(t.cmd, isShared)...)
}

// screenLine runs a pipeline on the table.
func (t *onTable) screenLine(imputer, test string) string {
	arguments := t.readAgain("screen")
	if imputer != pipeline.None.Name {
		arguments = append(arguments, "--impute", imputer)
	}
	return t.commandLine(append(arguments, "--test", test), nil)
}

// givenFlags spells the wanted flags among those that cmd was given, in the order of their names.
func givenFlags(cmd *cobra.Command, wanted func(name string) bool) (words []string) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		list, isList := flag.Value.(pflag.SliceValue)
		switch name := "--" + flag.Name; {
		case !wanted(flag.Name):
		case flag.Value.Type() == "stringArray" && isList:
			for _, value := range list.GetSlice() {
				words = append(words, name, value)
			}
		case isList: // It prints as CSV in brackets.
			text := flag.Value.String()
			words = append(words, name, text[1:len(text)-1])
		case flag.NoOptDefVal == "":
			words = append(words, name, flag.Value.String())
		case flag.Value.String() == "true":
			words = append(words, name)
		}
	})
	return words
}
