package study

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
	"example.com/imputesim/scenarios"
)

// The main files of a finished run.
const (
	SummaryFile = "summary.csv"
	ReportFile  = "report.html"
	RecordFile  = "run.json"
)

// Finished is a run that was read back from its folder, with no simulating.
type Finished struct {
	*summary.Summary
	Folder  string
	Caveats []string
}

// OpenFinished reads the run in a folder. The path may also be that of the run's table, record or page.
func OpenFinished(ctx context.Context, loader scenario.Loader, path string) (Finished, error) {
	f := Finished{Folder: path}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f, input.At(path, 0, "no such folder; give the folder that a run wrote, such as results/NAME")
	case err != nil:
		return f, input.Errorf("%v", err)
	case info.IsDir():
	case slices.Contains([]string{SummaryFile, RecordFile, ReportFile}, filepath.Base(path)):
		f.Folder = filepath.Dir(path)
	default:
		return f, input.At(path, 0, "is a file; give the folder that a run wrote, such as results/NAME")
	}

	tablePath := filepath.Join(f.Folder, SummaryFile)
	if _, err := os.Stat(tablePath); errors.Is(err, fs.ErrNotExist) {
		return f, input.At(f.Folder, 0, "holds no %s; %s", SummaryFile, whereTheRunIs(f.Folder))
	}
	loader.StandIns = true // Nothing is simulated, so the record's sketch of a user's method will do.
	s, err := f.loadScenario(loader)
	if err != nil {
		return f, err
	}
	file, err := input.Open(tablePath)
	if err != nil {
		return f, err
	}
	defer file.Close()
	reader, err := table.NewReader(ctx, tablePath, file, table.Dialect{})
	if err != nil {
		return f, err
	}
	f.Summary, err = summary.Read(s, reader)
	return f, err
}

// whereTheRunIs advises on a folder that holds no finished run.
func whereTheRunIs(folder string) string {
	if runs, _ := fs.Glob(os.DirFS(folder), "*/"+SummaryFile); len(runs) > 0 { // The pattern is sound.
		return "give one run's folder, such as " + filepath.Join(folder, filepath.Dir(runs[0]))
	}
	return "give the folder that run, check or merge has finished writing, such as results/NAME"
}

// loadScenario reads the run's record. The study's results are committed without theirs, so there the
// folder's name gives the scenario, and the table is checked against it cell by cell.
func (f *Finished) loadScenario(loader scenario.Loader) (*scenario.Scenario, error) {
	path := filepath.Join(f.Folder, RecordFile)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		name := filepath.Base(outdir.Physical(f.Folder))
		if !slices.Contains(scenarios.Names(), name) {
			return nil, input.At(f.Folder, 0, "holds no %s, which says what was run; keep it beside %s",
				RecordFile, SummaryFile)
		}
		f.Caveats = append(f.Caveats, fmt.Sprintf("%s holds no %s, "+
			"so the grid is taken from the built-in scenario %s, "+
			"and no seed is stated", f.Folder, RecordFile, name))
		return loader.BuiltIn(name)
	}
	s, err := loader.Load(path)
	if err != nil {
		return nil, err
	}
	if s.Record == nil {
		return nil, input.At(path, 0, "is not the record of a run, as it has no format_version")
	}
	var recorded outdir.Files
	tablePath := filepath.Join(f.Folder, SummaryFile)
	digest := outdir.DigestOf(tablePath)
	if digest != "" && outdir.ReadRecord(path, &recorded) && recorded.Files[SummaryFile] != digest {
		f.Caveats = append(f.Caveats, tablePath+" was changed after the run, so its numbers are taken on trust")
	}
	return s, nil
}
