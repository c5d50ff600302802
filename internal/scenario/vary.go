package scenario

import (
	"encoding/json"
	"slices"
)

// Setting is the override that gives a key some values. flag names the cause of any fault in them.
func Setting(flag string, key *Key, values ...Value) Override {
	var value any = values
	if len(values) == 1 {
		value = values[0]
	}
	text, _ := json.Marshal(value) // It fails only for NaN, which the reader then refuses as no value.
	return Override{Flag: flag, Key: key.storedName(), Value: string(text)}
}

// With reads the scenario again, with more overrides.
func (s *Scenario) With(overrides ...Override) (*Scenario, error) {
	return s.Loader.Restore(s.file, s.source, slices.Concat(s.overrides, overrides)...)
}

// Only is [Scenario.With], with each swept key fixed at its value in the given cell, which becomes cell 0. If versus
// puts that cell's reference in another cell, that one is kept too.
func (s *Scenario) Only(cell int, overrides ...Override) (*Scenario, error) {
	var pins []Override
	own, reference := s.Position(cell), s.Position(s.ReferenceCell(cell))
	for i, axis := range s.Axes {
		for j, key := range axis.Keys {
			values := []Value{axis.Values[j][own[i]]}
			if reference[i] != own[i] {
				values = append(values, axis.Values[j][reference[i]])
			}
			pins = append(pins, Setting(s.file, key, values...))
		}
	}
	return s.With(append(pins, overrides...)...)
}

// WithTwin adds the twin under H0 of a scenario's first cell, if that cell needs one.
func (s *Scenario) WithTwin() (*Scenario, error) {
	if s.Cells[0].Null() {
		return s, nil
	}
	classes := s.Cells[0].Population.Classes
	return s.With(Setting(s.file, s.Key("mu_2"), numbers(classes[1].Mean, classes[0].Mean)...))
}

// Values are those that the user gave a key, or its defaults.
func (s *Scenario) Values(key *Key) []Value { return s.values[key.Name] }

// IsParameter reports whether the key is one of the user's own.
func (k *Key) IsParameter() bool { return k.parameter }
