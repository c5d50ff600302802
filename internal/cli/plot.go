package cli

import (
	"cmp"
	"encoding/hex"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/image/colornames"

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
	work                          workFlags
	files                         figures.Files
	formats, panels, colors, only []string
	x, title                      string
	across, up                    plots.Axis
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
			"  imputesim plot results/mar --measure bias --statistics naive,two_phase --where imputation=pooled\n" +
			"  imputesim plot results/mar --figure bias --overlay imputation --color pooled=teal --ylim -0.5,0.5",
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
	flags.StringSliceVar(&f.only, "figure", nil, "draw only the figures `A,B`, such as size or grid")
	flags.StringArrayVar(&f.colors, "color", nil,
		"colour a statistic or an imputer, as `NAME=COLOUR`, with #d55e00 or a name such as teal; may be repeated")
	flags.StringVar(&f.title, "title", "", "the figure's title, as `TEXT`")
	addAxis(cmd, "x", "horizontal", &f.across)
	addAxis(cmd, "y", "vertical", &f.up)
	flags.BoolVar(&f.files.Bare, "bare", false, "leave the title and the caption out of the figure, and print them")
	return cmd
}

// addAxis adds the flags that label and limit one axis.
func addAxis(cmd *cobra.Command, letter, direction string, axis *plots.Axis) {
	cmd.Flags().StringVar(&axis.Label, letter+"label", "", "label the "+direction+" axis with `TEXT`")
	usage := "limit the " + direction + " axis to `LOW,HIGH`; either may be left out"
	cmd.Flags().Func(letter+"lim", usage, func(text string) error {
		mistaken := input.Errorf("it must be two rising numbers, such as 0,0.2, or one of them, as in 0, or ,0.2")
		ends, limits := strings.Split(text, ","), []**float64{&axis.Low, &axis.High}
		if len(ends) != len(limits) {
			return mistaken
		}
		for i, end := range ends {
			if end = strings.TrimSpace(end); end != "" {
				limit, err := input.Number(end)
				if err != nil {
					return mistaken
				}
				*limits[i] = &limit
			}
		}
		if axis.Low != nil && axis.High != nil && !(*axis.Low < *axis.High) {
			return mistaken
		}
		return nil
	})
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
	options, err := f.options(part)
	if err != nil {
		return err
	}
	var drawn []figures.Figure
	err = interrupt.Abandon(ctx, func() (err error) {
		drawn, err = f.choose(figures.Chosen(part.Run, options))
		return err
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
	if len(drawn) > 1 && (f.up != plots.Axis{} || f.title != "") {
		c.warn("--title, --ylabel and --ylim apply to every figure drawn; choose one with --figure")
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

// choose keeps the figures that --figure names, and gives them the title that was asked for.
func (f *plotFlags) choose(all []figures.Figure) ([]figures.Figure, error) {
	var names []string
	for i := range all {
		names, all[i].Title = append(names, all[i].Name), cmp.Or(f.title, all[i].Title)
	}
	for _, name := range f.only {
		if !slices.Contains(names, name) {
			return nil, input.Errorf("--figure: %s is not among the figures of these rows and measures, which are %s",
				input.Quote(name), table.List(names))
		}
	}
	return slices.DeleteFunc(all, func(figure figures.Figure) bool {
		return f.only != nil && !slices.Contains(f.only, figure.Name)
	}), nil
}

func (f *plotFlags) options(part chosen) (options figures.Options, err error) {
	options = figures.Options{Measures: part.measures, Across: f.across, Up: f.up, Width: f.files.Size.Width}
	options.Together, options.Colors = part.overlay, map[string]color.Color{}
	if options.Plot, err = f.layout(part); err != nil {
		return options, err
	}
	for _, pair := range f.colors {
		name, text, err := part.Method("--color", pair)
		if err != nil {
			return options, err
		}
		if options.Colors[name], err = parseColor(text); err != nil {
			return options, err
		}
	}
	switch axis := part.AxisOf(part.overlay); {
	case axis < 0:
	case f.x != "" && axis == part.AxisOf(options.X):
		return options, input.Errorf("--overlay: %s is already on the horizontal axis", part.overlay.Name)
	case len(part.Overlay(axis).Statistics) > figures.MostCurves:
		return options, input.Errorf("--overlay: that makes over %d curves; choose fewer with --where or --statistics",
			figures.MostCurves)
	}
	return options, nil
}

// parseColor reads a colour as CSS writes it: by name, or as six hexadecimal digits.
func parseColor(text string) (color.Color, error) {
	if named, found := colornames.Map[strings.ToLower(text)]; found {
		return named, nil
	}
	rgb, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(rgb) != 3 {
		return nil, input.Errorf("--color: %s is neither a code such as #d55e00 nor a name such as teal",
			input.Quote(text))
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 0xff}, nil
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
