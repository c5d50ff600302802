// Package scenarios embeds the built-in study: a YAML file for each question.
package scenarios

import (
	"embed"
	"slices"
	"strings"
)

//go:embed *.yaml
var files embed.FS

// Names lists the built-in scenarios in alphabetical order.
func Names() []string {
	entries, _ := files.ReadDir(".") // An embedded folder can always be read.
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".yaml")
	}
	slices.Sort(names) // The files are in order too, but there alpha-auto.yaml comes before alpha.yaml.
	return names
}

// Text returns a built-in scenario's YAML.
func Text(name string) (yaml []byte, ok bool) {
	yaml, err := files.ReadFile(name + ".yaml")
	return yaml, err == nil
}
