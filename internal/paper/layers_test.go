package paper_test

import (
	"os/exec"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

func TestOnlyTheCommandLineImportsThePapersStudy(t *testing.T) {
	const (
		module = "example.com/imputesim/"
		paper  = module + "internal/paper"
		format = `{{.ImportPath}} {{join .Imports " "}} {{join .TestImports " "}} {{join .XTestImports " "}}`
	)
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-f", format, module+"...").Output()
	testkit.Must(t, err)
	var importers []string
	for line := range strings.Lines(string(listed)) {
		name, imports, _ := strings.Cut(line, " ")
		if !strings.HasPrefix(name, paper) && strings.Contains(imports, paper) {
			importers = append(importers, strings.TrimPrefix(name, module))
		}
	}
	if got := strings.Join(importers, " "); got != "internal/cli" {
		t.Errorf("it is imported by %q, want only internal/cli", got)
	}
}
