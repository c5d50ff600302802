package store

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/host/version"
	"example.com/imputesim/internal/scenario"
)

// maxScriptBytes is more than any script or small program. A larger file is data, and too slow to read each time.
const maxScriptBytes = 64 << 20

// command is the user's program that a run scores. It is stored to be compared and shown, and never to be run.
type command struct {
	Words  []string
	Folder string // Where it was run, since its words may hold relative paths.
	// Scripts has a digest of the user's code, for each state of it that has added to the part. That code is the
	// files that Words name, and the program itself if the scenario names methods that were added to it.
	Scripts []string
}

func (c command) String() string {
	if c.Words == nil {
		return "no command"
	}
	return "the command " + input.Shorten(shell.Join(c.Words...), 200)
}

func newCommand(s *scenario.Scenario, words []string) (c command) {
	digest := ""
	if len(words) > 0 {
		c.Words, digest = words, digestScripts(words)
		c.Folder, _ = os.Getwd() // It is only shown.
	}
	if s.NamesUsersMethods() {
		digest += version.ExecutableDigest()
	}
	if digest != "" {
		c.Scripts = []string{digest}
	}
	return c
}

// digestScripts is one digest of all the files that the words name.
func digestScripts(words []string) string {
	digest := sha256.New()
	for _, word := range words {
		_, value, _ := strings.Cut(word, "=") // As in R --file=mine.R.
		for _, path := range []string{word, value} {
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= maxScriptBytes {
				script, _ := os.ReadFile(path) // One that can't be read counts as empty.
				digest.Write(script)
			}
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}
