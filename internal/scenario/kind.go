package scenario

import (
	"maps"
	"slices"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/measure"
)

// A kind is a family of scenarios that simulate the same sort of data. It says which keys make the cells, how a cell
// follows from them, and how the data are described.
type kind struct {
	noun string // What a replicate draws.
	aim  string // The question that such scenarios answer.
	// cellKeys make the cells, in the order in which cells are numbered. runKeys apply to every cell.
	cellKeys, runKeys []*Key
	defaults          map[string][]Value // Where they differ from the keys' own.
	measures          *measure.Set

	resolve     func(*reader, *Cell) *conflict
	job         func(*Scenario, engine.Options) engine.Job
	shrink      func(*Scenario)        // See [Scenario.Shrunk].
	warn        func(*reader)          // Of what is valid, but probably not meant.
	brief, data func(*Scenario) string // See [Scenario.DataBrief] and [Scenario.DataText].
}

// chooseKeys settles which keys and methods there are: those of the scenario's kind, and the user's parameters.
// Each key starts with its defaults.
func (r *reader) chooseKeys(typed []*setting) {
	r.kind = oneFeature
	if lastNamed(typed, "features") != nil {
		r.kind, r.methods = tables, r.methods.ForTables()
	}
	r.keys = r.kind.cellKeys
	if set := lastNamed(typed, "parameters"); set != nil {
		r.readParameters(set)
	}
	r.values = map[string][]Value{}
	for _, key := range r.valueKeys() {
		r.values[key.Name] = key.defaults
	}
	maps.Copy(r.values, r.kind.defaults)
}

// OfTables reports whether the scenario simulates whole tables. It is for the commands that print the data
// themselves, or that work on one feature alone.
func (s *Scenario) OfTables() bool { return s.kind == tables }

// Job is the work of applying every series in every cell.
func (s *Scenario) Job(options engine.Options) engine.Job { return s.kind.job(s, options) }

// Cost is the work of the whole scenario, in the units of [engine.Job.Cost].
func (s *Scenario) Cost() float64 { return s.Job(engine.Options{}).Cost() }

// Noun names what a replicate draws, as in "dataset".
func (s *Scenario) Noun() string { return s.kind.noun }

// Aim is the question that the scenario answers, for a report of one that has no description.
func (s *Scenario) Aim() string { return s.kind.aim }

// Keys are the keys that make the scenario's cells, set or not, in the order of their columns.
func (s *Scenario) Keys() []*Key { return s.keys }

// RowKeys are the keys that tell one statistic's rows apart: those of the cells, alpha and level.
func (s *Scenario) RowKeys() []*Key { return append(slices.Clip(s.Keys()), AlphaKey, LevelKey) }

// valueKeys are the keys that take a value, a list or a range.
func (s *Scenario) valueKeys() []*Key { return slices.Concat(s.Keys(), s.kind.runKeys) }

func (s *Scenario) allKeys() []*Key { return append(s.valueKeys(), otherKeys...) }

// Key finds a key that the scenario could set, by any of its spellings, or returns nil.
func (s *Scenario) Key(name string) *Key { return find(name, s.allKeys()) }
