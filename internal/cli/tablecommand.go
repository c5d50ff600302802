package cli

import (
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
)

// onTable is what screen, compare and audit share: each works on a user's table.
type onTable struct {
	*app
	readFlags
	output *publish.Output // The folder that --out names, once it is open.
}

func (t *onTable) addShared(cmd *cobra.Command) {
	t.add(cmd)
	t.addWorkers(cmd)
}

// openAndHold takes hold of any folder for the command's files, and then reads the table into memory.
func (t *onTable) openAndHold() (_ *features.Held, err error) {
	if err := t.outside.Check(); t.outside != nil && err != nil {
		return nil, err
	}
	if t.out != "" && !t.dryRun {
		if t.output, err = t.open(t.out, publish.Named(t.cmd.Name()), t.lineAgain()); err != nil {
			return nil, err
		}
	}
	held := &features.Held{Holder: &features.Holder{Whole: true}}
	held.Table, err = t.read(held.Holder)
	return held, err
}

// lineAgain gives the same numbers: it lacks the flags that say only where they go, or how fast.
func (t *onTable) lineAgain() string {
	return t.commandLine(t.cmd.Name(), t.arguments(t.cmd), t.outside)
}

// readAgain are the arguments with which another command reads the table as this one did, at the same level and seed.
func (t *onTable) readAgain() []string {
	var shared cobra.Command
	new(readFlags).add(&shared)
	return t.arguments(&shared)
}

// arguments are the table, and the given flags that cmd has too and that bear on the numbers, in order of name.
func (t *onTable) arguments(cmd *cobra.Command) []string {
	words := []string{t.operand}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"out", "report", "workers", "quiet"}, flag.Name) {
			words = append(words, t.typed(flag.Name)...)
		}
	})
	return words
}

// tableResults are what a command found in a table, in each of their forms.
type tableResults struct {
	target   string
	values   *estimator.FeatureTable // As they were read.
	terminal string
	csv      func(io.Writer) error
	page     func(report.Origin) page.Page
}

// deliverFound prints the results, and first writes them into any folder.
func (t *onTable) deliverFound(found tableResults) error {
	if t.output == nil {
		t.emit(found.terminal)
		return nil
	}
	subject := publish.Subject{
		Table: shell.Join(t.operand), Target: found.target, Imputer: shell.Join(t.outside...),
		Read: publish.Digest(found.values),
	}
	err := t.output.Stage(t.ctx, publish.Results{
		Table: found.csv, Record: t.output.TableRecord(subject),
		Page: func() (page.Page, []figures.Figure) { return found.page(t.output.Origin), nil },
	})
	if err != nil {
		return err
	}
	if err := t.commit(); err != nil {
		return err
	}
	t.note("Wrote %s and %s in %s", t.output.Table, t.output.Page, t.output.Dir.Path)
	t.show(found.terminal)
	return nil
}
