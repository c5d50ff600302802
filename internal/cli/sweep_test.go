package cli

import (
	"regexp"
	"strings"
	"testing"

	"example.com/imputesim/internal/dev/testkit"
)

func TestTheFrontPagesCommandsCanBePasted(t *testing.T) {
	_, section, _ := strings.Cut(testkit.ReadFile(t, "../../results/README.md"), "## Try your own design")
	section, _, _ = strings.Cut(section, "\n## ")
	commands := regexp.MustCompile(`(?m)^imputesim (.*)$`).FindAllStringSubmatch(section, -1)
	if len(commands) != 3 {
		t.Fatalf("%d commands, want one for a feature, one for a table and one for a file", len(commands))
	}
	inTableScratch(t, smallTableKeys)
	put(t, "data.csv", testkit.ReadFile(t, "my table.csv"))
	for _, command := range commands {
		imputesim(t, 0, append(strings.Fields(command[1]), "--replicates", "20")...)
	}
}
