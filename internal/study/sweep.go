package study

import (
	"bytes"
	"context"
	"os"
	"path/filepath"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/render/report"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/scenarios"
)

// Sweep is the built-in study: its scenarios and the paper's claims.
type Sweep struct {
	Scenarios []*scenario.Scenario
	Claims    claims.Lab
	Flags     string // Those that change the numbers, for the commands that a page shows.
}

// NewSweep loads the study. The overrides may set the seed and the replicates.
func NewSweep(overrides []scenario.Override, flags string) (*Sweep, error) {
	lab, err := claims.NewLab(overrides...)
	if err != nil {
		return nil, err
	}
	sweep := &Sweep{Claims: lab, Flags: flags}
	for _, name := range scenarios.Names() {
		s, err := scenario.BuiltIn(name, overrides...)
		if err != nil {
			return nil, err
		}
		sweep.Scenarios = append(sweep.Scenarios, s)
	}
	return sweep, nil
}

// Cost is the sweep's work, in the units of [engine.Cell.Cost].
func (w *Sweep) Cost() float64 {
	cost := w.Claims.Cost(claims.All)
	for _, s := range w.Scenarios {
		cost += s.Cost()
	}
	return cost
}

// refuseToOverwrite protects a user's own README.md or index.html, as when --out is the current folder.
func refuseToOverwrite(folder string) error {
	for _, name := range []string{"README.md", "index.html"} {
		path := filepath.Join(folder, name)
		if text, err := os.ReadFile(path); err == nil && !bytes.Contains(text, []byte(page.Signature)) {
			return input.At(path, 0, "is not imputesim's, and sweep would replace it; choose another --out")
		}
	}
	return nil
}

// Run does the study and writes it into out. Nothing appears until all is written.
func (w *Sweep) Run(ctx context.Context, pool engine.Pool, out Output) ([]claims.Checked, error) {
	if !out.NoPlots {
		if err := refuseToOverwrite(out.Dir.Path); err != nil {
			return nil, err
		}
	}
	var runs []Output
	for _, s := range w.Scenarios {
		run, err := out.Sub(s.Name, "imputesim run "+s.Name+w.Flags)
		if err != nil {
			return nil, err
		}
		defer run.Dir.Close()
		runs = append(runs, run)
	}

	index := report.Index{Runs: map[string]report.StudyRun{}, Seed: w.Claims.Seed(), Flags: w.Flags}
	for i, s := range w.Scenarios {
		result, err := Simulate(ctx, pool, s, nil)
		if err != nil {
			return nil, err
		}
		drawn, err := runs[i].StageRun(ctx, result)
		if err != nil {
			return nil, err
		}
		index.Runs[s.Name] = report.StudyRun{Summary: result, Figures: drawn}
	}
	var err error
	if index.Claims, err = w.Claims.Check(ctx, pool, claims.All); err != nil {
		return nil, err
	}
	if err := out.stageIndex(ctx, &index); err != nil {
		return nil, err
	}
	return index.Claims, out.CommitSweep(ctx, index.Seed, runs)
}

func (o Output) stageIndex(ctx context.Context, index *report.Index) error {
	if err := o.Dir.Stage(ctx, "claims.csv", claims.CSV(index.Claims)); err != nil {
		return err
	}
	if !o.NoPlots {
		for _, claim := range index.Claims {
			index.ClaimFigures = append(index.ClaimFigures, figures.OfClaim(claim))
		}
		front := index.Page()
		if err := o.stagePage(ctx, "index.html", index.ClaimFigures, front); err != nil {
			return err
		}
		if err := o.Dir.Stage(ctx, "README.md", front.WriteMarkdown); err != nil {
			return err
		}
	}
	return nil
}
