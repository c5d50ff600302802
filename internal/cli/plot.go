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
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/plots"
)

type plotter struct {
	*app
	finishedFlags
	files                         figures.Files
	formats, panels, colors, only []string
	x, title                      string
	across, up                    plots.Axis
}

func plotCommand(a *app) *cobra.Command {
	p := &plotter{app: a}
	cmd := &cobra.Command{
		Use:   "plot DIR",
		Short: "Draw a finished run's figures again, for a journal",
		Long: `Draw a finished run's figures again, at any width and with only the rows that you
choose. It reads the folder, and simulates nothing. Text keeps its size at every
width, and is never under 7 points. A PDF is vector, and embeds its font.`,
		Example: "  imputesim plot results/mar --format pdf --width 3.5 --bare\n" +
			"  imputesim plot results/mar --measure bias --statistics naive,two_phase --where imputation=pooled\n" +
			"  imputesim plot results/mar --figure bias --overlay imputation --color pooled=teal --ylim -0.5,0.5",
		RunE: does(p.plot),
	}
	p.add(cmd, "draw the measures `A,B` (default: those that the run calls for)")
	p.addWorkers(cmd)
	flags := cmd.Flags()
	flags.StringVar(&p.out, "out", "", "write into this `FOLDER` (default: DIR/figures)")
	flags.StringSliceVar(&p.formats, "format", []string{"png", "svg"}, "any of `png,svg,pdf`")
	addParsed(cmd, &p.files.Size.Width, "width", "", "the figure's width in `INCHES`, from 3 to 20 (default 7.2)",
		parseInches)
	addParsed(cmd, &p.files.Size.DPI, "dpi", "300", "give a PNG `N` dots an inch, from 50 to 1200", whole(50, 1200))
	flags.StringVar(&p.x, "x", "", "put `KEY` on the horizontal axis")
	flags.StringSliceVar(&p.panels, "panels", nil, "make panels of the `KEYS` first")
	flags.StringSliceVar(&p.only, "figure", nil, "draw only the figures `A,B`, such as size or grid")
	flags.StringArrayVar(&p.colors, "color", nil,
		"colour a statistic or an imputer, as `NAME=COLOUR`, with #d55e00 or a name such as teal; may be repeated")
	flags.StringVar(&p.title, "title", "", "the figure's title, as `TEXT`")
	addAxis(cmd, "x", "horizontal", &p.across)
	addAxis(cmd, "y", "vertical", &p.up)
	flags.BoolVar(&p.files.Bare, "bare", false, "leave the title and the caption out of the figure, and print them")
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

func (p *plotter) plot() error {
	if err := p.checkFiles(); err != nil {
		return err
	}
	part, err := p.choosePart(p.app)
	if err != nil {
		return err
	}
	options, err := p.options(part)
	if err != nil {
		return err
	}
	drawn, err := p.choose(figures.Chosen(part.Run, options))
	if err != nil {
		return err
	}

	out, err := p.open(cmp.Or(p.out, filepath.Join(part.folder, "figures")), publish.Plot, "")
	if err != nil {
		return err
	}
	p.startProgress("drawing", 0)
	if err := out.StageFigures(p.ctx, p.files, drawn); err != nil {
		return err
	}
	if err := p.commit(); err != nil {
		return err
	}
	var names []string
	for _, figure := range drawn {
		names = append(names, p.files.Names(figure)...)
		if p.files.Bare {
			p.emit(figure.Name + "\n" + table.Printable(figure.Title+". "+figure.Caption) + "\n\n")
		}
	}
	if len(drawn) > 1 && (p.up != plots.Axis{} || p.title != "") {
		p.warn("--title, --ylabel and --ylim apply to every figure drawn; choose one with --figure")
	}
	p.warn(p.files.TooTall(drawn)...)
	p.note("Wrote into %s: %s", out.Dir.Path, strings.Join(names, ", "))
	return nil
}

func (p *plotter) checkFiles() error {
	for _, name := range p.formats {
		format := plots.Format(strings.ToLower(strings.Trim(name, " .")))
		if !slices.Contains([]plots.Format{plots.PNG, plots.SVG, plots.PDF}, format) {
			return input.Errorf("--format: %s is not png, svg or pdf", input.Quote(name))
		}
		if !slices.Contains(p.files.Formats, format) {
			p.files.Formats = append(p.files.Formats, format)
		}
	}
	if err := p.files.Size.Check(); err != nil {
		return input.Errorf("%v", err)
	}
	return nil
}

// choose keeps the figures that --figure names, and gives them the title that was asked for.
func (p *plotter) choose(all []figures.Figure) ([]figures.Figure, error) {
	var names []string
	for i := range all {
		names, all[i].Title = append(names, all[i].Name), cmp.Or(p.title, all[i].Title)
	}
	for _, name := range p.only {
		if !slices.Contains(names, name) {
			return nil, input.Errorf("--figure: %s is not among the figures of these rows and measures, which are %s",
				input.Quote(name), table.List(names))
		}
	}
	return slices.DeleteFunc(all, func(figure figures.Figure) bool {
		return p.only != nil && !slices.Contains(p.only, figure.Name)
	}), nil
}

func (p *plotter) options(part chosen) (options figures.Options, err error) {
	options = figures.Options{Measures: part.measures, Across: p.across, Up: p.up, Width: p.files.Size.Width}
	options.Together, options.Colors = part.overlay, map[string]color.Color{}
	if options.Plot, err = p.layout(part); err != nil {
		return options, err
	}
	for _, pair := range p.colors {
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
	case p.x != "" && axis == part.AxisOf(options.X):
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
func (p *plotter) layout(part chosen) (layout scenario.Plot, err error) {
	if p.x == "" && len(p.panels) == 0 {
		return part.Summary.Plot, nil
	}
	if p.x != "" {
		if layout.X, err = part.SweptKey("--x", p.x); err != nil {
			return layout, err
		}
	}
	for _, name := range p.panels {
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
