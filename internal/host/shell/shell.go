// Package shell writes commands that a POSIX shell reads back as the same words.
package shell

import (
	"regexp"
	"strings"
)

var plain = regexp.MustCompile(`^[\w./=:,+@-]+$`)

// Join quotes each word that needs it.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plain.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
