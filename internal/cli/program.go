package cli

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/method"
)

const stockProgram = "imputesim"

// programWord is what starts the commands that are printed and recorded. Only a user's own program can run a scenario
// that names its methods, so that one goes by the word that it was started with.
func programWord(methods *method.Registry, startedAs string) string {
	switch {
	case len(methods.Sketches()) == 0:
		return stockProgram
	case madeByGoRun(startedAs):
		return filepath.Base(startedAs)
	}
	return startedAs
}

// goRunPath matches where go run keeps a program: in a folder that it removes, or in its cache, which it trims.
var goRunPath = regexp.MustCompile(`/go-build\d+/b\d+/exe/[^/]+$|/[0-9a-f]{64}-d/[^/]+$`)

func madeByGoRun(path string) bool { return goRunPath.MatchString(filepath.ToSlash(path)) }

// rename makes the help and the completion speak of the program that shows them.
func rename(root *cobra.Command, program string) {
	root.Use = strings.TrimSuffix(filepath.Base(program), ".exe")
	for _, cmd := range append(root.Commands(), root) {
		cmd.Example = strings.ReplaceAll(cmd.Example, stockProgram+" ", shell.Join(program)+" ")
	}
}
