package cli

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/features"
	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/shell"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
)

// onTable is what screen, compare and audit share: each works on a user's table.
type onTable struct {
	*console
	readFlags
	work workFlags

	cmd     *cobra.Command
	path    string          // The table's.
	outside child.Command   // What follows --, or nil.
	out     *publish.Output // The folder that --out names, once it is open.
}

// attach gives cmd the shared flags, and has it do run.
func (t *onTable) attach(cmd *cobra.Command, run func(context.Context) error) {
	t.cmd = cmd
	t.add(cmd)
	t.work.addWorkers(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if t.path = args[0]; len(args) > 1 {
			t.outside = args[1:]
			if err := t.outside.Check(); err != nil {
				return err
			}
		}
		defer t.closeFolder()
		return run(cmd.Context())
	}
}

// checkName refuses a flag's value that is not among the known names.
func checkName(flag, name string, known []string) error {
	if slices.Contains(known, name) {
		return nil
	}
	return input.Errorf("%s: %s is unknown; %s", flag, input.Quote(name), input.Nearest(name, known))
}

// openAndHold takes hold of any folder for the command's files, and then reads the table into memory.
func (t *onTable) openAndHold(ctx context.Context) (_ *features.Held, err error) {
	if t.work.out != "" && !t.work.dryRun {
		if t.out, err = t.work.open(t.console, t.work.out, publish.Named(t.cmd.Name()), t.lineAgain()); err != nil {
			return nil, err
		}
	}
	return t.hold(ctx, t.console, t.path, t.cmd.InOrStdin())
}

func (t *onTable) closeFolder() {
	if t.out != nil {
		t.out.Close()
	}
}

// tableResults are what a command found in a table, in each of their forms.
type tableResults struct {
	target   string
	values   *estimator.FeatureTable // As they were read.
	terminal string
	csv      func(io.Writer) error
	page     func(report.Origin) page.Page
}

// deliver prints the results, and first writes them into any folder.
func (t *onTable) deliver(ctx context.Context, found tableResults) error {
	if t.out == nil {
		t.emit(found.terminal)
		return nil
	}
	subject := publish.Subject{
		Table: shell.Join(t.path), Target: found.target, Imputer: shell.Join(t.outside...),
		Read: publish.Digest(found.values),
	}
	err := t.out.Stage(ctx, publish.Results{
		Table: found.csv, Record: t.out.TableRecord(subject),
		Page: func() (page.Page, []figures.Figure) { return found.page(t.out.Origin), nil },
	})
	if err != nil {
		return err
	}
	if err := t.out.Commit(); err != nil {
		return err
	}
	t.note("Wrote %s and %s in %s", t.out.Table, t.out.Page, t.out.Dir.Path)
	t.show(found.terminal)
	return nil
}
