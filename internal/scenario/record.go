package scenario

import (
	"slices"

	"gopkg.in/yaml.v3"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/host/input"
	"example.com/imputesim/internal/method"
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
func (r *reader) readRecord(root *yaml.Node) ([]*setting, error) {
	format, stored, stream := field(root, formatField), field(root, "scenario"), field(root, "stream_version")
	if _, err := whole(1, RecordFormat)(format.Value); err != nil {
		return nil, input.At(r.file, format.Line,
			"is a record of format %s, and this program reads up to %d; use a newer imputesim",
			input.Quote(format.Value), RecordFormat)
	}
	if stored == nil || stored.Kind != yaml.MappingNode || stream == nil {
		return nil, input.At(r.file, 0, "records no single scenario; give the run.json in one scenario's folder")
	}
	typed := r.settingsIn(stored)
	if lastNamed(typed, "stream") == nil {
		typed = append(typed, &setting{place: place{r.file, stream.Line, "stream"}, node: stream})
	}
	r.Record = &Record{
		HadCommand:   field(root, "outside_command") != nil,
		HadEstimates: field(field(root, "samplers"), "external") != nil,
	}
	r.methods, r.standIns = r.methods.WithStandIns(r.usersMethods(root))
	return typed, nil
}

// usersMethods lists the Go methods of the program that wrote a record. Records once had no such list, so a name
// that this program lacks is taken for a method of one feature.
func (r *reader) usersMethods(root *yaml.Node) (sketches []method.Sketch) {
	if listed := field(root, "users_methods"); listed != nil {
		if err := listed.Decode(&sketches); err != nil {
			r.fail(place{r.file, listed.Line, "users_methods"}, "%v", err)
		}
		return sketches
	}
	stored, imputer := field(root, "scenario"), method.RowImputer
	if field(stored, "features") != nil {
		return nil
	}
	if field(field(root, "samplers"), string(engine.Rows)) == nil {
		imputer = method.LinearImputer
	}
	for _, name := range items(field(stored, ImputationKey.Name)) {
		sketches = append(sketches, method.Sketch{Name: name.Value, Role: imputer})
	}
	for _, name := range items(field(stored, StatisticsKey.Name)) {
		sketches = append(sketches, method.Sketch{Name: name.Value, Role: method.MomentsTest})
	}
	// An imputer comes before its longer forms, such as NAME-by-class, which it brings with it.
	slices.SortStableFunc(sketches, func(a, b method.Sketch) int { return len(a.Name) - len(b.Name) })
	return sketches
}

// refuseStandIns refuses a scenario that names a method which this program lacks, unless it is only to be shown.
func (r *reader) refuseStandIns() {
	for _, key := range []*Key{ImputationKey, StatisticsKey} {
		for _, name := range r.valuesOf(key.Name) {
			if !r.Loader.StandIns && slices.Contains(r.standIns, name.Word) {
				r.fail(r.placeOf(key.Name),
					"%s is one of the run's own Go methods; use the program that holds them", name)
			}
		}
	}
}
