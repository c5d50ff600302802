// Package paper is the study of the paper by Bennett, Guyon and Seijo-Pardo, built on top of the general tool.
//
// A [Sweep] runs the built-in scenarios as any user's would be run, tests the paper's claims (package claims), and
// writes a front page from both (package front). Package tune finds the α that eq. 27 leaves open.
// Only the command line imports these packages: the general tool knows nothing of them.
package paper

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/paper/claims"
	"example.com/imputesim/internal/paper/front"
	"example.com/imputesim/internal/publish"
	"example.com/imputesim/internal/render/figures"
	"example.com/imputesim/internal/render/page"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study"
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
		s, err := load(name, overrides)
		if err != nil {
			return nil, err
		}
		sweep.Scenarios = append(sweep.Scenarios, s)
	}
	return sweep, nil
}

// load reads a built-in scenario. A table costs as much as ten thousand datasets of one feature, so the overrides
// may lower a table scenario's replicates, but not raise them.
func load(name string, overrides []scenario.Override) (*scenario.Scenario, error) {
	own, err := scenario.BuiltIn(name)
	if err != nil {
		return nil, err
	}
	s, err := scenario.BuiltIn(name, overrides...)
	if err != nil || !s.OfTables() || s.Replicates <= own.Replicates {
		return s, err
	}
	return scenario.BuiltIn(name, scenario.Override{Key: "seed", Value: strconv.FormatUint(s.Seed, 10)})
}

// command is the line that runs one of the sweep's scenarios alone.
func (w *Sweep) command(s *scenario.Scenario) string {
	if s.OfTables() && w.Flags != "" {
		return fmt.Sprintf("imputesim run %s --replicates %d --seed %d", s.Name, s.Replicates, s.Seed)
	}
	return "imputesim run " + s.Name + w.Flags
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
func (w *Sweep) Run(ctx context.Context, pool engine.Pool, out *publish.Output) ([]claims.Checked, error) {
	if !out.NoPlots {
		if err := refuseToOverwrite(out.Dir.Path); err != nil {
			return nil, err
		}
	}
	var runs []*publish.Output
	for _, s := range w.Scenarios {
		run, err := out.Sub(s.Name, w.command(s))
		if err != nil {
			return nil, err
		}
		defer run.Close()
		run.Origin.Back = page.Link{Text: "The whole study", Path: "../index.html"}
		runs = append(runs, run)
	}

	whole := front.Study{Runs: map[string]front.Run{}, Seed: w.Claims.Base().Seed, Flags: w.Flags}
	for i, s := range w.Scenarios {
		result, err := study.Simulate(ctx, pool, s, nil)
		if err != nil {
			return nil, err
		}
		drawn, err := runs[i].StageRun(ctx, result, nil)
		if err != nil {
			return nil, err
		}
		whole.Runs[s.Name] = front.Run{Summary: result, Figures: drawn, Command: w.command(s)}
	}
	var err error
	if whole.Claims, err = w.Claims.Check(ctx, pool, claims.All); err != nil {
		return nil, err
	}
	return whole.Claims, commitFront(ctx, out, &whole, runs)
}

// commitFront adds the study's own files, and makes them appear with those of its runs.
func commitFront(ctx context.Context, out *publish.Output, whole *front.Study, runs []*publish.Output) error {
	results := publish.Results{Table: claims.CSV(whole.Claims)}
	if !out.NoPlots {
		var drawn []figures.Figure
		for _, claim := range whole.Claims {
			drawn = append(drawn, claim.Figure())
		}
		document := whole.Page()
		results.Page = func() (page.Page, []figures.Figure) { return document, drawn }
		if err := out.Dir.Stage(ctx, "README.md", document.WriteMarkdown); err != nil {
			return err
		}
	}
	return out.CommitSweep(ctx, results, whole.Seed, runs)
}
