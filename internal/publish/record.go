package publish

import (
	"context"
	"encoding/json"
	"maps"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/outdir"
	"example.com/imputesim/internal/host/version"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/scenario"
	"example.com/imputesim/internal/study/summary"
)

// Record is the JSON file that says how a folder's results were made. [Output.ScenarioRecord] and
// [Output.TableRecord] make one. It also decides whose results a folder holds: a command replaces those of the
// same work, and sets any others aside.
type Record interface {
	outdir.Record
	// differsFrom reports whether there is a record of other work at path.
	differsFrom(path string) bool
}

func (o *Output) stageRecord(ctx context.Context, record Record) error {
	if record.differsFrom(o.Path(o.Record)) {
		o.Dir.KeepEarlier()
	}
	return o.Dir.StageRecord(ctx, o.Record, record)
}

// Scored is what a run scored beside its scenario, or in place of it.
type Scored struct {
	Command   []string `json:"outside_command,omitempty"`  // For the reader. It is never run from a record.
	Batch     int64    `json:"batch,omitempty"`            // The datasets for each start of the command.
	Estimates string   `json:"estimates_sha256,omitempty"` // Of the files of estimates, one after another.
	Warnings  []string `json:"warnings,omitempty"`         // On the history of the work, as when a script changed.
}

// SimulationRecord holds what repeats a simulation. A sweep's has no scenario.
type SimulationRecord struct {
	Format    int                    `json:"format_version"`
	Program   string                 `json:"program_version"`
	Imputesim string                 `json:"imputesim_version"` // Program's, unless that is built on sim.
	Streams   int                    `json:"stream_version"`
	Platform  string                 `json:"platform"`
	Command   string                 `json:"command"`
	Seed      uint64                 `json:"seed"`
	Samplers  map[engine.Sampler]int `json:"samplers,omitempty"` // The cells that each one drew.
	Scenario  *scenario.Scenario     `json:"scenario,omitempty"`
	Source    string                 `json:"scenario_source,omitempty"`
	Methods   []method.Sketch        `json:"users_methods,omitempty"` // So that any build can draw the run.
	Scored
	outdir.Files
}

func (o *Output) seedRecord(seed uint64) *SimulationRecord {
	return &SimulationRecord{
		Format: scenario.RecordFormat, Program: o.Origin.Version, Imputesim: version.Imputesim(),
		Streams:  rng.Version,
		Platform: runtime.GOOS + "/" + runtime.GOARCH, Command: o.Origin.Command, Seed: seed,
	}
}

// ScenarioRecord is the record of work on a scenario. command is the user's program that was scored, or nil.
func (o *Output) ScenarioRecord(s *scenario.Scenario, command []string) *SimulationRecord {
	r := o.seedRecord(s.Seed)
	r.Streams, r.Samplers, r.Methods = s.Stream, s.Samplers(), s.Loader.Methods.Sketches()
	r.Scenario, r.Source, r.Scored.Command = s, o.source(s.Path), command
	return r
}

func (o *Output) runRecord(s *summary.Summary, scored *Scored) Record {
	r := o.ScenarioRecord(s.Scenario, nil)
	if scored != nil {
		r.Scored = *scored
	}
	if s.External() {
		r.Samplers = map[engine.Sampler]int{"external": len(s.Cells)}
	}
	return r
}

// Sources of a scenario that are not files.
const (
	fromSweep   = "(sweep)"
	fromBuiltIn = "(built in)"
	fromPipe    = "(pipe)"
)

// source says where the scenario with this path came from. A file's source is its path from the output folder,
// which stays the same when a project is moved.
func (o *Output) source(path string) string {
	switch {
	case o.inSweep:
		return fromSweep
	case path == "":
		return fromBuiltIn
	case input.Fleeting(path):
		return fromPipe
	}
	path = outdir.Physical(path)
	if relative, err := filepath.Rel(outdir.Physical(o.Dir.Path), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// comparedRecord is the part of a [SimulationRecord] that tells one piece of work from another.
type comparedRecord struct {
	Command   string         `json:"command"`
	Source    string         `json:"scenario_source"`
	Scenario  map[string]any `json:"scenario"`
	Outside   []string       `json:"outside_command"`
	Estimates string         `json:"estimates_sha256"`
}

// differsFrom takes a scenario for the same, however it was edited, while it keeps its name, its source, and the
// command or the estimates that it scores. One from another source is the same only if every key is.
func (r *SimulationRecord) differsFrom(path string) bool {
	var earlier, now comparedRecord
	if r.Scenario == nil || !outdir.ReadRecord(path, &earlier) {
		return false
	}
	// Both go through JSON, which changes a file name that is not UTF-8.
	if text, err := json.Marshal(r); err != nil || json.Unmarshal(text, &now) != nil {
		return true
	}
	switch {
	case earlier.Scenario["name"] != now.Scenario["name"] || !slices.Equal(earlier.Outside, now.Outside):
		return true
	case earlier.Estimates != now.Estimates:
		return true
	case earlier.Source == now.Source && now.Source != fromPipe:
		return false
	case earlier.Source == "": // The first release recorded no source, nor the defaults of later keys.
		if earlier.Command == now.Command && r.commandNamesOneScenario(filepath.Dir(path)) {
			return false
		}
		maps.DeleteFunc(now.Scenario, func(key string, _ any) bool {
			return earlier.Scenario[key] == nil && !r.Scenario.Sets(key)
		})
	}
	return !reflect.DeepEqual(earlier.Scenario, now.Scenario)
}

// commandNamesOneScenario is false if the same words, typed elsewhere, could send another scenario to this folder.
func (r *SimulationRecord) commandNamesOneScenario(folder string) bool {
	path := r.Scenario.Path
	return r.Source != fromPipe && (path == "" || filepath.IsAbs(path) || filepath.IsLocal(folder))
}
