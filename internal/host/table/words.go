package table

import "strings"

// List joins words as in "a, b and c".
func List(words []string) string { return join(words, " and ") }

// Either joins words as in "a, b or c".
func Either(words []string) string { return join(words, " or ") }

func join(words []string, beforeLast string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + beforeLast + words[last]
	}
	return strings.Join(words, "")
}

// AsSentences makes sentences of warnings, which start in lower case and have no full stop.
func AsSentences(warnings []string) (sentences []string) {
	for _, warning := range warnings {
		if first := warning[0]; first >= 'a' && first <= 'z' {
			warning = string(first-'a'+'A') + warning[1:]
		}
		sentences = append(sentences, warning+".")
	}
	return sentences
}
