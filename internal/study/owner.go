package study

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/host/outdir"
)

// Sources of a scenario that are not files. A file's source is its path from the output folder,
// which stays the same when a project is moved.
const (
	fromSweep   = "(sweep)"
	fromBuiltIn = "(built in)"
	fromPipe    = "(pipe)"
)

// source says where the scenario with this path came from.
func (o Output) source(path string) string {
	switch {
	case o.inSweep:
		return fromSweep
	case path == "":
		return fromBuiltIn
	case input.Fleeting(path):
		return fromPipe
	}
	path = physical(path)
	if relative, err := filepath.Rel(physical(o.Dir.Path), path); err == nil {
		path = relative
	}
	return asJSONKeeps(filepath.ToSlash(path))
}

// asJSONKeeps is a text as a record gives it back, which differs for a name that is not UTF-8.
func asJSONKeeps(text string) string { return string([]rune(text)) }

func sameInJSON(recorded, text string) bool { return recorded == asJSONKeeps(text) }

// physical is a path's one spelling, as far as it can be found.
func physical(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, absolute, path)
}

// earlierRecord is what tells whose results a folder holds.
type earlierRecord struct {
	Command  string         `json:"command"`
	Source   string         `json:"scenario_source"`
	Scenario map[string]any `json:"scenario"`
	Outside  []string       `json:"outside_command"`
}

// holdsOtherWork reports whether the record of that name is of another scenario than r's.
// A scenario is the same, however it was edited, while it keeps its name, its source and the program it scores.
func (o Output) holdsOtherWork(name string, r record) bool {
	var earlier earlierRecord
	if r.Scenario == nil || !outdir.ReadRecord(filepath.Join(o.Dir.Path, name), &earlier) {
		return false
	}
	switch {
	case earlier.Scenario["name"] != r.Scenario.Name || !slices.EqualFunc(earlier.Outside, r.Outside, sameInJSON):
		return true
	case earlier.Source == r.Source && r.Source != fromPipe:
		return false
	case earlier.Source == "" && earlier.Command == r.Command && o.commandNamesOneScenario(r):
		return false // The first release recorded no source.
	}
	var now map[string]any
	text, err := r.Scenario.MarshalJSON()
	if err != nil || json.Unmarshal(text, &now) != nil {
		return true
	}
	if earlier.Source == "" { // Nor did it spell out the defaults of later keys.
		maps.DeleteFunc(now, func(key string, _ any) bool {
			return earlier.Scenario[key] == nil && !r.Scenario.Sets(key)
		})
	}
	return !reflect.DeepEqual(earlier.Scenario, now)
}

// commandNamesOneScenario is false if the same words, typed in another folder, could send another scenario here.
func (o Output) commandNamesOneScenario(r record) bool {
	path := r.Scenario.Path
	return r.Source != fromPipe && (path == "" || filepath.IsAbs(path) || filepath.IsLocal(o.Dir.Path))
}
