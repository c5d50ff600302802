// Package shell writes commands that a POSIX shell reads back as the same words.
package shell

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

var plain = regexp.MustCompile(`^[\w./=:,+@-]+$`)

// Join quotes each word that needs it. The line is valid UTF-8 even if a word is not, as a Latin-1 file name isn't.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

func quote(word string) string {
	if plain.MatchString(word) {
		return word
	}
	var text strings.Builder
	for len(word) > 0 {
		r, size := utf8.DecodeRuneInString(word)
		switch {
		case r == '\'':
			text.WriteString(`'\''`)
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&text, `'"$(printf '\%o')"'`, word[0])
		default:
			text.WriteRune(r)
		}
		word = word[size:]
	}
	return "'" + text.String() + "'"
}
