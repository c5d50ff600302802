package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

const repository = "../.."

// manualPages gives the text of the README and of each page under docs, by its path in the repository.
func manualPages(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md"} {
		paths, err := fs.Glob(os.DirFS(repository), pattern)
		testkit.Must(t, err)
		for _, path := range paths {
			pages[path] = testkit.ReadFile(t, repository, path)
		}
	}
	return pages
}

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	// A command follows "$ ", and goes on while its lines end in a backslash.
	shownCommand = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n`)
)

// TestTheManualShowsRealOutput runs the commands of every console block, a page at a time, in a folder that holds
// the examples. Each must print what follows it, on either stream.
func TestTheManualShowsRealOutput(t *testing.T) {
	self, err := os.Executable()
	testkit.Must(t, err)
	bin := t.TempDir()
	testkit.Must(t, os.Symlink(self, filepath.Join(bin, "imputesim")))
	environment := append(os.Environ(), asProgram+"=1", "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	for path, text := range manualPages(t) {
		t.Run(path, func(t *testing.T) {
			folder := readersFolder(t)
			for _, block := range consoleBlock.FindAllStringSubmatch(text, -1) {
				outputs := shownCommand.Split(block[1], -1)[1:]
				for i, command := range shownCommand.FindAllStringSubmatch(block[1], -1) {
					shell := exec.CommandContext(t.Context(), "sh", "-c", command[1])
					shell.Dir, shell.Env = folder, environment
					printed, err := shell.CombinedOutput()
					if !shownOutput(outputs[i]).Match(printed) || err != nil && outputs[i] == "" {
						t.Errorf("$ %s\nThe page shows:\n%s\nIt printed (%v):\n%s", command[1], outputs[i], err, printed)
					}
				}
			}
		})
	}
}

// readersFolder stands in for a clone. It holds the examples, and is a module in which they can be built.
func readersFolder(t *testing.T) string {
	root, err := filepath.Abs(repository)
	testkit.Must(t, err)
	folder := t.TempDir()
	testkit.Must(t, os.CopyFS(filepath.Join(folder, "docs/examples"), os.DirFS(filepath.Join(root, "docs/examples"))))
	const module = "example.com/imputesim"
	heading := fmt.Sprintf("module reader\nrequire %s v0.0.0\nreplace %[1]s => %q", module, root)
	for _, name := range []string{"go.mod", "go.sum"} {
		text := strings.Replace(testkit.ReadFile(t, root, name), "module "+module, heading, 1)
		testkit.Must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	return folder
}

// shownOutput matches what a page shows, where a line that holds only "…" stands for any lines.
func shownOutput(shown string) *regexp.Regexp {
	pattern := `\A`
	for line := range strings.Lines(strings.TrimRight(shown, "\n")) {
		if line = strings.TrimRight(line, " \n"); line == "…" {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line) + ` *\n`
		}
	}
	return regexp.MustCompile(pattern + `\s*\z`)
}

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for path, text := range manualPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(text, -1) {
			target, anchor := filepath.Join(repository, path), link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(target), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if anchor != "" && !hasHeading(testkit.ReadFile(t, target), anchor) {
				t.Errorf("%s: no heading matches %s", path, link[0])
			}
		}
	}
}

func hasHeading(text, anchor string) bool {
	for _, title := range heading.FindAllStringSubmatch(text, -1) {
		if strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
