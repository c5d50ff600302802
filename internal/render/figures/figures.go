// Package figures decides which series of a run go into which figure, and writes the captions.
//
// A figure is drawn only if it shows something that the others don't, and its caption describes just what it shows.
package figures

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/plots"
)

// Figure is a figure with the stem of its file names.
type Figure struct {
	Name string
	plots.Figure
	Alt string // What the chart shows, for a reader who can't see it.
}

// Files says how figures are written. The zero Files is what a run writes: a PNG and an SVG, at the default size.
type Files struct {
	Formats []plots.Format
	Size    plots.Size
	Bare    bool // Without title or caption.
}

// mostPainters bounds memory, since each PNG in the making holds a large bitmap.
const mostPainters = 4

func (f Files) formats() []plots.Format {
	if len(f.Formats) == 0 {
		return []plots.Format{plots.PNG, plots.SVG}
	}
	return f.Formats
}

// Names lists a figure's files.
func (f Files) Names(figure Figure) (names []string) {
	for _, format := range f.formats() {
		names = append(names, figure.Name+"."+string(format))
	}
	return names
}

func (f Files) drawn(figure Figure) plots.Figure {
	if f.Bare {
		return plots.Figure{Chart: figure.Chart}
	}
	return figure.Figure
}

// Stage draws each figure in each format.
func (f Files) Stage(ctx context.Context, dir *outdir.Dir, workers int, figures []Figure) error {
	formats := f.formats()
	draw := func(ctx context.Context, i int) (struct{}, error) {
		figure, format := figures[i/len(formats)], i%len(formats)
		write := func(w io.Writer) error { return f.drawn(figure).Write(w, formats[format], f.Size) }
		return struct{}{}, dir.Stage(ctx, f.Names(figure)[format], write)
	}
	pool := engine.Pool{Workers: min(workers, mostPainters)}
	return engine.Map(ctx, pool, len(figures)*len(formats), draw, func(int, struct{}) error { return nil })
}

// Warnings names the characters of the figures that their font lacks.
func (f Files) Warnings(figures []Figure) []string {
	const longestList = 120
	var missing []string
	for _, figure := range figures {
		for _, r := range f.drawn(figure).MissingGlyphs() {
			missing = append(missing, fmt.Sprintf("%c (%U)", r, r))
		}
	}
	if missing == nil {
		return nil
	}
	slices.Sort(missing)
	list := input.Shorten(strings.Join(slices.Compact(missing), ", "), longestList)
	return []string{"the figures' font has no glyph for " + list +
		": a PNG or a PDF shows a box there, and an SVG leaves it to the reader's fonts"}
}

// TooTall warns of the figures that no journal's page has room for.
func (f Files) TooTall(figures []Figure) (warnings []string) {
	const pageHeight = 9.5
	for _, figure := range figures {
		if height := f.drawn(figure).Height(f.Size); height > pageHeight {
			warnings = append(warnings, fmt.Sprintf(
				"%s is %.1f inches tall, more than a page; widen it, or choose fewer rows with --where or --statistics",
				figure.Name, height))
		}
	}
	return warnings
}
