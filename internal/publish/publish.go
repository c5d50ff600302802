// Package publish writes what a command found into its output folder: a table, figures, a page and a record.
//
// A command opens an [Output] before it starts work, so that a folder which can't be written costs no time. It then
// stages its [Results] out of sight, and commits the folder, so that they appear together or not at all.
package publish

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/host/version"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/study"
	"example.com/imputesim/internal/study/summary"
)

// Names are those of a command's main files. Commands whose records differ in name can share a folder.
type Names struct{ Table, Page, Record string }

// Named gives a command's files its own name: tune.csv, tune.html and tune.json for "tune".
func Named(command string) Names {
	return Names{command + ".csv", command + ".html", command + ".json"}
}

// The commands whose files have other names.
var (
	Run   = Names{study.SummaryFile, study.ReportFile, study.RecordFile}
	Sweep = Names{"claims.csv", "index.html", "sweep.json"}
	Plot  = Names{Record: "plot.json"}
)

// Options are what the command line says about an output.
type Options struct {
	Guard   outdir.Guard // Its Warn must be set.
	NoPlots bool         // Write neither figures nor the page.
	Workers int          // For drawing.
}

// Output is a folder that a command holds, from [Open] to [Output.Close].
type Output struct {
	Names
	Options
	Dir    *outdir.Dir
	Origin report.Origin // What a page says of its making.

	inSweep bool
}

// Open takes hold of a folder, and refuses one in which the main files could not be written.
// command is the line that gives the same numbers.
func Open(folder string, names Names, command string, options Options) (*Output, error) {
	dir, err := options.Guard.Open(folder, strings.TrimSuffix(names.Record, ".json"))
	if err != nil {
		return nil, err
	}
	wanted := []string{names.Record}
	if names.Table != "" {
		wanted = append(wanted, names.Table)
	}
	if names.Page != "" && !options.NoPlots {
		wanted = append(wanted, names.Page)
	}
	if err := dir.Reserve(wanted...); err != nil {
		dir.Close()
		return nil, err
	}
	origin := report.Origin{Version: version.String(), Command: command}
	return &Output{Names: names, Options: options, Dir: dir, Origin: origin}, nil
}

// Close frees the folder, and discards whatever was not committed.
func (o *Output) Close() { o.Dir.Close() }

// Path is where a file of the folder appears.
func (o *Output) Path(name string) string { return filepath.Join(o.Dir.Path, name) }

// Results are what a command found.
type Results struct {
	Table func(io.Writer) error
	// Page gives the page, and those of its figures that also get files of their own. It isn't called under NoPlots.
	Page   func() (page.Page, []figures.Figure)
	Record Record
}

// Stage stages the table, the figures, the page and last the record, which lists all that was staged before it.
func (o *Output) Stage(ctx context.Context, results Results) error {
	if err := o.stageFindings(ctx, results); err != nil {
		return err
	}
	return o.stageRecord(ctx, results.Record)
}

func (o *Output) stageFindings(ctx context.Context, results Results) error {
	if err := o.Dir.Stage(ctx, o.Table, results.Table); err != nil || o.NoPlots {
		return err
	}
	var document page.Page
	var drawn []figures.Figure
	err := interrupt.Abandon(ctx, func() error { // It takes seconds on the largest grids.
		document, drawn = results.Page()
		return nil
	})
	if err != nil {
		return err
	}
	if err := o.draw(ctx, figures.Files{}, drawn); err != nil {
		return err
	}
	return o.Dir.Stage(ctx, o.Page, document.WriteHTML)
}

func (o *Output) draw(ctx context.Context, files figures.Files, drawn []figures.Figure) error {
	o.Guard.Warn(files.Warnings(drawn)...)
	return files.Stage(ctx, o.Dir, o.Workers, drawn)
}

// StageRun stages a run's files, and returns its figures. scored may be nil.
func (o *Output) StageRun(ctx context.Context, s *summary.Summary, scored *Scored) ([]figures.Figure, error) {
	var drawn []figures.Figure
	err := o.Stage(ctx, Results{
		Table: s.WriteCSV,
		Page: func() (page.Page, []figures.Figure) {
			drawn = figures.OfRun(view.Whole(s), s.Plot)
			return report.OfRun(s, drawn, o.Origin), drawn
		},
		Record: o.runRecord(s, scored),
	})
	if err != nil { // The page may have been abandoned, and still be writing drawn.
		return nil, err
	}
	return drawn, nil
}

// StageFigures stages figures beside any that were drawn into the folder before.
func (o *Output) StageFigures(ctx context.Context, files figures.Files, drawn []figures.Figure) error {
	if err := o.draw(ctx, files, drawn); err != nil {
		return err
	}
	return o.Dir.ExtendRecord(ctx, o.Record)
}
