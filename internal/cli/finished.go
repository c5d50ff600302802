package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/measure"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
)

// finishedFlags choose a part of a finished run.
type finishedFlags struct {
	selection view.Selection
	measures  []string
	overlay   string
}

// add also makes the command take a run's folder.
func (f *finishedFlags) add(cmd *cobra.Command, measureUsage string) {
	cmd.Flags().StringArrayVar(&f.selection.Statistics, "statistics",
		nil, "show only the statistics `A,B`, in that order")
	cmd.Flags().StringArrayVar(&f.selection.Where, "where",
		nil, "show only rows with `KEY=VALUE`, or KEY=A,B; may be repeated")
	cmd.Flags().StringArrayVar(&f.selection.Labels, "label",
		nil, "show a statistic or an imputer under another name, as `NAME=TEXT`; may be repeated")
	cmd.Flags().StringVar(&f.overlay, "overlay", "",
		"set the values of `KEY`, such as imputation, side by side as the statistics are")
	cmd.Flags().StringSliceVar(&f.measures, "measure", nil, measureUsage)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("measure",
		cobra.FixedCompletions(measure.Names(measure.OneFeature.Measures), cobra.ShellCompDirectiveNoFileComp)))
	cmd.Args = oneArgument("the folder of a finished run")
}

// chosen is the part of a run that the flags name.
type chosen struct {
	view.Run
	folder   string
	measures []*measure.Measure // Empty unless some were named.
	overlay  *scenario.Key      // Nil unless one was named.
}

func (f *finishedFlags) choosePart(a *app) (chosen, error) {
	finished, err := study.OpenFinished(a.ctx, scenario.Loader{Methods: a.methods}, a.operand)
	if err != nil {
		return chosen{}, err
	}
	a.warn(finished.Caveats...)
	run, err := view.Select(finished.Summary, f.selection)
	if err != nil {
		return chosen{}, err
	}
	part := chosen{Run: run, folder: finished.Folder}
	if part.measures, err = run.Measures(f.measures); err != nil || f.overlay == "" {
		return part, err
	}
	if part.overlay, err = run.SweptKey("--overlay", f.overlay); part.overlay == scenario.LevelKey {
		err = input.Errorf("--overlay: rates at different levels can't be set side by side; choose one with --where")
	}
	return part, err
}

// parseInches reads 3.5 or 3.5in.
func parseInches(text string) (float64, error) {
	inches, err := input.Number(strings.TrimSuffix(text, "in"))
	if err != nil || !(inches > 0) {
		return 0, errors.New("it must be a number of inches, such as 3.5")
	}
	return inches, nil
}
