// Package cli is the command line: a file for each command, which reads its flags and hands the work on.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/child"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/version"
	"example.com/imputesim/internal/method"
)

// exitStatus is an outcome that the command has already explained.
type exitStatus int

const (
	statusFailed      exitStatus = 1
	statusBadInput    exitStatus = 2
	statusUnfinished  exitStatus = 3
	statusUndecided   exitStatus = 4
	statusInterrupted exitStatus = interrupt.Status
	statusClosedPipe  exitStatus = 141 // As a shell reports SIGPIPE.
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Main runs the command that the process was given, and exits with its status. Scenarios may name the methods.
func Main(methods *method.Registry) {
	program := func(ctx context.Context) int {
		return int(execute(ctx, methods, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	interrupt.Main(program, func() { _, _ = fmt.Fprintln(os.Stderr, interrupted) })
}

const interrupted = "imputesim: interrupted"

func execute(
	ctx context.Context, methods *method.Registry, args []string, stdin io.Reader, stdout, stderr io.Writer,
) exitStatus {
	a := &app{console: newConsole(ctx, stdout, stderr), methods: methods, program: programWord(methods, os.Args[0])}
	defer a.close()
	root := &cobra.Command{
		Short: "Does a two-sample t-test keep its false-positive rate after imputation?",
		Long: `imputesim simulates datasets with missing values, imputes them, and measures how
often each t statistic rejects. It checks the claims of Bennett, Guyon and
Seijo-Pardo, and tests the features of real tables.

Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 could not finish,
4 a check is undecided, 130 interrupted.`,
		Example: `  imputesim sweep                  # the whole study, into results/
  imputesim init > mine.yaml       # a scenario to edit
  imputesim run mine.yaml`,
		Version: version.String(), SilenceErrors: true, SilenceUsage: true,
	}
	root.PersistentFlags().BoolVarP(&a.quiet, "quiet", "q", false,
		"print no progress or result table; warnings and failures still show")
	// Cobra's own errors, which are all of usage, come before a command starts.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, arguments []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		if !cmd.DisableFlagParsing { // As it is for completion.
			err = errors.Join(err, a.review(cmd, args, arguments))
		}
		started = err == nil
		return err
	}
	root.AddCommand(sweepCommand(a), claimsCommand(a), initCommand(a), runCommand(a), tuneCommand(a), solveCommand(a),
		checkCommand(a), plotCommand(a), tableCommand(a), datasetCommand(a), mergeCommand(a), slurmCommand(a),
		compareCommand(a), screenCommand(a), auditCommand(a))
	rename(root, a.program)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)

	cmd, err := root.ExecuteC()
	failedWrite := a.stdout.Failure()
	err = cmp.Or(err, failedWrite)
	if err == nil {
		return 0
	}
	if status, explained := errors.AsType[exitStatus](err); explained {
		return status
	}
	if ctx.Err() != nil {
		if _, ofCommand := errors.AsType[*child.Error](err); ofCommand { // If it stalled, its last words may say why.
			a.complain(err)
		}
		a.say(interrupted)
		return statusInterrupted
	}
	if errors.Is(failedWrite, syscall.EPIPE) && errors.Is(err, failedWrite) { // The reader, such as head, has enough.
		return statusClosedPipe
	}
	a.complain(err)
	if !started {
		a.say("See: " + cmd.CommandPath() + " --help")
	}
	if _, bad := errors.AsType[*input.Error](err); bad || !started {
		return statusBadInput
	}
	return statusUnfinished
}
