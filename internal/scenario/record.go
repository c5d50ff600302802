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

// readRecord takes the fields of a finished run's record, and gives the settings of its scenario, on the stream that
// the run used.
func (r *reader) readRecord(record []*setting) ([]*setting, error) {
	format := lastNamed(record, formatField)
	if _, err := whole(1, RecordFormat)(format.node.Value); err != nil {
		return nil, input.At(r.file, format.line,
			"is a record of format %s, and this program reads up to %d; use a newer imputesim",
			input.Quote(format.node.Value), RecordFormat)
	}
	stored, stream := lastNamed(record, "scenario"), lastNamed(record, "stream_version")
	if stored == nil || stored.node.Kind != yaml.MappingNode || stream == nil {
		return nil, input.At(r.file, 0, "records no single scenario; give the run.json in one scenario's folder")
	}
	typed, samplers := stored.keyed(), lastNamed(record, "samplers").keyed()
	if lastNamed(typed, "stream") == nil {
		stream.key = "stream"
		typed = append(typed, stream)
	}
	r.Record = &Record{
		HadCommand:   lastNamed(record, "outside_command") != nil,
		HadEstimates: lastNamed(samplers, "external") != nil,
	}
	var sketches []method.Sketch
	if listed := lastNamed(record, "users_methods"); listed == nil {
		sketches = unlistedMethods(typed, samplers)
	} else if err := listed.node.Decode(&sketches); err != nil {
		r.fail(listed, "%v", err)
	}
	r.methods, r.standIns = r.methods.WithStandIns(sketches)
	return typed, nil
}

// unlistedMethods sketches the methods of a stored scenario. Records once had no list of the user's Go methods, so a
// name that this program lacks is taken for a method of one feature.
func unlistedMethods(stored, samplers []*setting) (sketches []method.Sketch) {
	if lastNamed(stored, "features") != nil {
		return nil
	}
	imputer := method.RowImputer
	if lastNamed(samplers, string(engine.Rows)) == nil {
		imputer = method.LinearImputer
	}
	for _, name := range lastNamed(stored, ImputationKey.Name).items() {
		sketches = append(sketches, method.Sketch{Name: name.node.Value, Role: imputer})
	}
	for _, name := range lastNamed(stored, StatisticsKey.Name).items() {
		sketches = append(sketches, method.Sketch{Name: name.node.Value, Role: method.MomentsTest})
	}
	// An imputer comes before its longer forms, such as NAME-by-class, which it brings with it.
	slices.SortStableFunc(sketches, func(a, b method.Sketch) int { return len(a.Name) - len(b.Name) })
	return sketches
}

// refuseStandIns refuses a scenario that names a method which this program lacks, unless it is only to be shown.
func (r *reader) refuseStandIns() {
	for _, key := range []*Key{ImputationKey, StatisticsKey} {
		for _, name := range r.values[key.Name] {
			if !r.Loader.StandIns && slices.Contains(r.standIns, name.Word) {
				r.fail(r.placeOf(key.Name),
					"%s is one of the run's own Go methods; use the program that holds them", name)
			}
		}
	}
}
