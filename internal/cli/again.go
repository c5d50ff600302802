package cli

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/pipeline"
)

// This file words the commands on a user's table that are printed and recorded, quoted for the shell.

// commandAgain is the line that gives the same numbers: without the flags that say only where they go, or how fast.
func (c *console) commandAgain(cmd *cobra.Command, path string) string {
	matters := func(name string) bool { return !slices.Contains([]string{"out", "report", "workers", "quiet"}, name) }
	return shell.Join(append([]string{c.program, cmd.Name(), path}, givenFlags(cmd, matters)...)...)
}

// commandFor is the line on which another command reads the table as cmd did, at the same level and seed.
func (c *console) commandFor(cmd *cobra.Command, name, path string, more ...string) string {
	var shared cobra.Command
	new(readFlags).add(&shared)
	isShared := func(name string) bool { return shared.Flags().Lookup(name) != nil }
	return shell.Join(slices.Concat([]string{c.program, name, path}, givenFlags(cmd, isShared), more)...)
}

// screenLine is the line that runs a pipeline on the table that cmd read.
func (c *console) screenLine(cmd *cobra.Command, path, imputer, test string) string {
	if imputer == pipeline.None.Name {
		return c.commandFor(cmd, "screen", path, "--test", test)
	}
	return c.commandFor(cmd, "screen", path, "--impute", imputer, "--test", test)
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
