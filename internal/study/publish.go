package study

import (
	"context"
	"runtime"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/interrupt"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
	"example.com/imputesim/internal/render/view"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Output says what to write, and where.
type Output struct {
	Dir     *outdir.Dir
	NoPlots bool
	Workers int
	Origin  report.Origin
	Warn    func(warnings ...string) // Hears of characters that the figures can't draw. It may be nil.
	Outside []string                 // The command that was scored beside the scenario's statistics, if one was.

	inSweep bool
}

// mainFiles are the table, the record and the page that each role writes.
var mainFiles = map[string]struct{ table, record, page string }{
	"run":   {"summary.csv", "run.json", "report.html"},
	"tune":  {"tune.csv", "tune.json", "tune.html"},
	"sweep": {"claims.csv", "sweep.json", "index.html"},
}

// Reserve refuses, before the work starts, a folder where a role's main files can't be written.
func (o Output) Reserve(role string) error {
	files, known := mainFiles[role]
	switch {
	case !known:
		return nil
	case o.NoPlots:
		return o.Dir.Reserve(files.table, files.record)
	}
	return o.Dir.Reserve(files.table, files.record, files.page)
}

// record holds what reproduces a set of files.
type record struct {
	Format   int                    `json:"format_version"`
	Program  string                 `json:"program_version"`
	Streams  int                    `json:"stream_version"`
	Platform string                 `json:"platform"`
	Command  string                 `json:"command"`
	Seed     uint64                 `json:"seed"`
	Samplers map[engine.Sampler]int `json:"samplers,omitempty"` // The cells that each one drew.
	Scenario *scenario.Scenario     `json:"scenario,omitempty"`
	Source   string                 `json:"scenario_source,omitempty"`
	Outside  []string               `json:"outside_command,omitempty"` // For the reader. It is never run from here.
	outdir.Files
}

func (o Output) stageRecord(ctx context.Context, name string, r record) error {
	r.Format, r.Program, r.Streams = scenario.RecordFormat, o.Origin.Version, rng.Version
	r.Platform, r.Command = runtime.GOOS+"/"+runtime.GOARCH, o.Origin.Command
	if r.Scenario != nil {
		r.Streams, r.Source, r.Outside = r.Scenario.Stream, o.source(r.Scenario.Path), o.Outside
	}
	if o.holdsOtherWork(name, r) {
		o.Dir.KeepEarlier()
	}
	return o.Dir.StageRecord(ctx, name, func(files outdir.Files) any {
		r.Files = files
		return r
	})
}

// StagePage stages a page, and its figures as files of their own.
func (o Output) StagePage(ctx context.Context, name string, drawn []figures.Figure, document page.Page) error {
	if err := o.drawFigures(ctx, figures.Files{}, drawn); err != nil {
		return err
	}
	return o.Dir.Stage(ctx, name, document.WriteHTML)
}

// StageRun stages summary.csv, the figures, report.html and run.json. It returns the figures.
func (o Output) StageRun(ctx context.Context, s *summary.Summary) ([]figures.Figure, error) {
	if err := o.Dir.Stage(ctx, "summary.csv", s.WriteCSV); err != nil {
		return nil, err
	}
	var drawn []figures.Figure
	if !o.NoPlots {
		var document page.Page
		err := interrupt.Abandon(ctx, func() error { // It takes seconds on the largest grids.
			drawn = figures.OfRun(view.Whole(s), s.Plot)
			document = report.OfRun(s, drawn, o.Origin)
			return nil
		})
		if err == nil {
			err = o.StagePage(ctx, "report.html", drawn, document)
		}
		if err != nil {
			return nil, err
		}
	}
	samplers := s.Samplers()
	if s.External() {
		samplers = map[engine.Sampler]int{"external": len(s.Cells)}
	}
	return drawn, o.stageRecord(ctx, "run.json", record{Seed: s.Seed, Samplers: samplers, Scenario: s.Scenario})
}

// StageRecord stages the record of some other work on a scenario. It can share a folder with a run's files.
func (o Output) StageRecord(ctx context.Context, name string, s *scenario.Scenario) error {
	return o.stageRecord(ctx, name, record{Seed: s.Seed, Samplers: s.Samplers(), Scenario: s})
}

func (o Output) drawFigures(ctx context.Context, files figures.Files, drawn []figures.Figure) error {
	if o.Warn != nil {
		o.Warn(files.Warnings(drawn)...)
	}
	return files.Stage(ctx, o.Dir, o.Workers, drawn)
}
