package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/render/tables"
)

func tableCommand(a *app) *cobra.Command {
	var flags finishedFlags
	var format, label string
	inches := tables.ArticleWidth
	cmd := &cobra.Command{
		Use:   "table DIR",
		Short: "Print a finished run's measures as a Markdown or LaTeX table",
		Long: `Print measures with their Monte Carlo standard errors, with a row for each setting
and a column for each statistic. It reads the folder, and simulates nothing.
LaTeX needs only booktabs, and aligns on the decimal point.
A table too large for a page is continued.`,
		Example: "  imputesim table results/mar\n" +
			"  imputesim table results/mar --format latex --measure bias,coverage --where noise=true > table.tex",
		RunE: func(*cobra.Command, []string) error {
			asLaTeX := strings.EqualFold(format, "latex") || format == "tex"
			if !asLaTeX && !strings.EqualFold(format, "markdown") && format != "md" {
				return input.Errorf("--format: %s is not markdown or latex", input.Quote(format))
			}
			if strings.ContainsAny(label, `\{}%#~^`) {
				return input.Errorf("--tex-label: LaTeX takes none of \\ { } %% # ~ ^ in a label")
			}
			part, err := flags.choosePart(a)
			if err != nil {
				return err
			}
			if part.overlay != nil {
				part.Run = part.Overlay(part.AxisOf(part.overlay))
			}
			table := tables.New(part.Run, part.measures)
			if !asLaTeX {
				a.emit(table.Markdown())
				return nil
			}
			table.Label = cmp.Or(label, table.Label)
			text, warnings := table.LaTeX(inches)
			a.emit(text)
			a.warn(warnings...)
			return nil
		},
	}
	flags.add(cmd, "show the measures `A,B` (default: the error rate, and those that bear on power)")
	cmd.Flags().StringVar(&format, "format", "markdown", "markdown or latex")
	cmd.Flags().StringVar(&label, "tex-label", "", "the LaTeX table's `LABEL` (default: tab:NAME-MEASURES)")
	addParsed(cmd, &inches, "width", "",
		"continue a LaTeX table that is wider than `INCHES` (default 4.77, as in the article class)", parseInches)
	return cmd
}
