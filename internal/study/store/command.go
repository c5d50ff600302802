package store

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"slices"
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

// watched names the user's code in a message.
func (p *Part) watched() string {
	var code []string
	if p.command.Words != nil {
		code = append(code, "a file that the command names")
	}
	if p.Scenario.NamesUsersMethods() {
		code = append(code, "the program that holds your methods")
	}
	return strings.Join(code, " or ")
}

// digestScripts is one digest of all the files that the words name.
func digestScripts(words []string) string {
	digest := sha256.New()
	for _, word := range words {
		_, value, _ := strings.Cut(word, "=") // As in R --file=mine.R.
		copyScript(digest, word)
		copyScript(digest, value)
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// copyScript passes over a word that names no readable file, as most don't.
func copyScript(w io.Writer, path string) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxScriptBytes {
		return
	}
	if script, err := os.Open(path); err == nil {
		_, _ = io.Copy(w, script)
		script.Close()
	}
}

// addScripts takes in the states of the scripts behind other's work.
func (c *command) addScripts(other command) {
	c.Scripts = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.Scripts, other.Scripts))))
}

func (c command) mixesScripts() bool { return len(c.Scripts) > 1 }
