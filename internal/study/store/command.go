package store

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/outdir"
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
	// Scripts has a digest for each version of the user's code that has worked on the part, so more than one means that
	// it changed between sessions or shards. That code is the files that Words name, and this program itself if the
	// scenario names Go methods that the user added to it.
	Scripts []string
	Edits   []string // A sentence for each of those files that changed while the part was running. Since format 3.
}

func (c command) String() string {
	if c.Words == nil {
		return "no command"
	}
	return "the command " + input.Shorten(shell.Join(c.Words...), 200)
}

// script is a file that a command's words name, as it was when last seen.
type script struct {
	path   string
	info   os.FileInfo
	digest [sha256.Size]byte
}

// newCommand notes the state of the user's code, and lists its files.
func newCommand(s *scenario.Scenario, words []string) (c command, scripts []script) {
	state := ""
	if len(words) > 0 {
		c.Words = words
		c.Folder, _ = os.Getwd() // It is only shown.
		all := sha256.New()
		for _, word := range words {
			_, value, _ := strings.Cut(word, "=") // As in R --file=mine.R.
			for _, path := range []string{word, value} {
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= maxScriptBytes {
					text, _ := os.ReadFile(path) // One that can't be read counts as empty.
					all.Write(text)
					scripts = append(scripts, script{path, info, sha256.Sum256(text)})
				}
			}
		}
		state = fmt.Sprintf("%x", all.Sum(nil))
	}
	if s.NamesUsersMethods() {
		state += version.ExecutableDigest()
	}
	if state != "" {
		c.Scripts = []string{state}
	}
	return c, scripts
}

// edited reports whether the file's content has changed. It reads it only if its size or time has.
func (s *script) edited() bool {
	info, err := os.Stat(s.path)
	if err != nil || info.Size() == s.info.Size() && info.ModTime().Equal(s.info.ModTime()) {
		return false // An editor may remove a file for a moment while it saves it.
	}
	s.info = info
	text, err := os.ReadFile(s.path)
	return err == nil && sha256.Sum256(text) != s.digest
}

// Watch is called when block is done, and returns a warning for each of the command's files that it finds changed for
// the first time. The part also keeps the warnings, for [Part.Caveats]. Blocks are added in order, so all before this
// one saw the file as it was.
func (p *Part) Watch(block engine.Block) (warnings []string) {
	unchanged := p.scripts[:0]
	for _, script := range p.scripts {
		if !script.edited() {
			unchanged = append(unchanged, script)
			continue
		}
		warnings = append(warnings, fmt.Sprintf("%s changed during the run, by the end of %s, replicates %d to %d, "+
			"so the command's rows may blend two methods", input.Shorten(script.path, 200),
			p.Scenario.CellName(block.Cell), block.First+1, block.First+block.Count))
	}
	p.scripts, p.command.Edits = unchanged, append(p.command.Edits, warnings...)
	return warnings
}

// program is a digest of the program that the command starts. Where that is not found, as at a merge, it is empty.
func (c command) program() string {
	if c.Words == nil {
		return ""
	}
	path, _ := exec.LookPath(c.Words[0])
	return outdir.DigestOf(outdir.Physical(path))
}

// scriptNames lists the command's files, as in "a.R or b.R".
func (p *Part) scriptNames() string {
	var names []string
	for _, script := range p.scripts {
		names = append(names, input.Shorten(script.path, 200))
	}
	return cmp.Or(strings.Join(names, " or "), "a file that the command names")
}
