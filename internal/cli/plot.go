package cli

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/plots"
)

type plotFlags struct {
	finishedFlags
	work            workFlags
	files           figures.Files
	formats, panels []string
	x               string
}

func plotCommand(c *console) *cobra.Command {
	var f plotFlags
	cmd := &cobra.Command{
		Use:   "plot DIR",
		Short: "Draw a finished run's figures again, for a journal",
		Long: `Draw a finished run's figures again, at any width and with only the rows that you
choose. It reads the folder, and simulates nothing. Text keeps its size at every
width, and is never under 7 points. A PDF is vector, and embeds its font.`,
		Example: "  imputesim plot results/mar --format pdf --width 3.5 --bare\n" +
			"  imputesim plot results/mar --measure bias --statistics naive,two_phase --where imputation=pooled",
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, c, args[0]) },
	}
	f.add(cmd, "draw the measures `A,B` (default: those that the run calls for)")
	f.work.addWorkers(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.work.out, "out", "", "write into this `FOLDER` (default: DIR/figures)")
	flags.StringSliceVar(&f.formats, "format", []string{"png", "svg"}, "any of `png,svg,pdf`")
	addInches(cmd, &f.files.Size.Width, "the figure's width in `INCHES`, from 3 to 20 (default 7.2)")
	flags.IntVar(&f.files.Size.DPI, "dpi", 300, "a PNG's dots an inch, from 50 to 1200")
	flags.StringVar(&f.x, "x", "", "put `KEY` on the horizontal axis")
	flags.StringSliceVar(&f.panels, "panels", nil, "make panels of the `KEYS` first")
	flags.BoolVar(&f.files.Bare, "bare", false, "leave the title and the caption out of the figure, and print them")
	return cmd
}

func (f *plotFlags) run(cmd *cobra.Command, c *console, path string) error {
	ctx := cmd.Context()
	if err := f.checkFiles(); err != nil {
		return err
	}
	part, err := f.open(ctx, c, path)
	if err != nil {
		return err
	}
	layout, err := f.layout(part)
	if err != nil {
		return err
	}
	var drawn []figures.Figure
	err = interrupt.Abandon(ctx, func() error {
		if len(part.measures) == 0 {
			drawn = figures.OfRun(part.Run, layout)
		} else {
			drawn = figures.OfMeasures(part.Run, layout, part.measures)
		}
		return nil
	})
	if err != nil {
		return err
	}

	out, err := f.work.open(c, cmp.Or(f.work.out, filepath.Join(part.folder, "figures")), publish.Plot, "")
	if err != nil {
		return err
	}
	defer out.Close()
	clock := c.startProgress("drawing", 0)
	err = out.StageFigures(ctx, f.files, drawn)
	clock.stop()
	if err != nil {
		return err
	}
	if err := out.Commit(); err != nil {
		return err
	}
	var names []string
	for _, figure := range drawn {
		names = append(names, f.files.Names(figure)...)
		if f.files.Bare {
			c.emit(figure.Name + "\n" + table.Printable(figure.Title+". "+figure.Caption) + "\n\n")
		}
	}
	c.warn(f.files.TooTall(drawn)...)
	c.note("Wrote into %s: %s", out.Dir.Path, strings.Join(names, ", "))
	return nil
}

func (f *plotFlags) checkFiles() error {
	for _, name := range f.formats {
		format := plots.Format(strings.ToLower(strings.Trim(name, " .")))
		if !slices.Contains([]plots.Format{plots.PNG, plots.SVG, plots.PDF}, format) {
			return input.Errorf("--format: %s is not png, svg or pdf", input.Quote(name))
		}
		if !slices.Contains(f.files.Formats, format) {
			f.files.Formats = append(f.files.Formats, format)
		}
	}
	if f.files.Size.DPI == 0 { // A size takes it for the default.
		return input.Errorf("--dpi: it must be from 50 to 1200")
	}
	if err := f.files.Size.Check(); err != nil {
		return input.Errorf("%v", err)
	}
	return nil
}

// layout is the scenario's, unless the flags give one.
func (f *plotFlags) layout(part chosen) (layout scenario.Plot, err error) {
	if f.x == "" && len(f.panels) == 0 {
		return part.Summary.Plot, nil
	}
	if f.x != "" {
		if layout.X, err = part.SweptKey("--x", f.x); err != nil {
			return layout, err
		}
	}
	for _, name := range f.panels {
		key, err := part.SweptKey("--panels", strings.TrimSpace(name))
		if err != nil {
			return layout, err
		}
		if part.AxisOf(key) == part.AxisOf(layout.X) {
			return layout, input.Errorf("--panels: %s is already on the horizontal axis", key.Name)
		}
		layout.Panels = append(layout.Panels, key)
	}
	return layout, nil
}
