//go:build unix

package shell

import (
	"os/exec"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestAShellReadsTheWordsBack(t *testing.T) {
	words := []string{"plain", "", `it's "$(false)" * \`, "two\nlines", "caf\xe9.yaml", "étude \ufffd"}
	line := Join(append([]string{"printf", "%s|"}, words...)...)
	got, err := exec.CommandContext(t.Context(), "sh", "-c", line).Output()
	if err != nil || string(got) != strings.Join(words, "|")+"|" || !utf8.ValidString(line) {
		t.Errorf("%s printed %q, %v", line, got, err)
	}
}
