package scenario

import (
	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/host/input"
)

// RecordFormat is the newest version of run.json, tune.json and sweep.json. Fields may be added within a version.
const RecordFormat = 1

// formatField is what tells a record from a scenario.
const formatField = "format_version"

// Record is what a run.json says beside its scenario. A command is never taken from it.
type Record struct {
	HadCommand, HadEstimates bool
}

// field finds a key's value in a mapping, or returns nil.
func field(mapping *yaml.Node, name string) *yaml.Node {
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return resolve(mapping.Content[i+1])
		}
	}
	return nil
}

// readRecord reads the scenario of a finished run, on the stream that the run used.
func (r *reader) readRecord(root *yaml.Node) error {
	format, stored, stream := field(root, formatField), field(root, "scenario"), field(root, "stream_version")
	if _, err := whole(1, RecordFormat)(format.Value); err != nil {
		return input.At(r.file, format.Line,
			"is a record of format %s, and this program reads up to %d; use a newer imputesim",
			input.Quote(format.Value), RecordFormat)
	}
	if stored == nil || stored.Kind != yaml.MappingNode || stream == nil {
		return input.At(r.file, 0, "records no single scenario; give the run.json in one scenario's folder")
	}
	r.readKeys(stored)
	if r.settings["stream"] == nil {
		r.settings["stream"] = &setting{place: place{r.file, stream.Line, "stream_version"}, node: stream}
	}
	r.Record = &Record{
		HadCommand:   field(root, "outside_command") != nil,
		HadEstimates: field(field(root, "samplers"), "external") != nil,
	}
	return nil
}
