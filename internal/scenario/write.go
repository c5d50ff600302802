package scenario

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/method"
)

//go:embed starters/feature.yaml
var featureStarter string

//go:embed starters/table.yaml
var tableStarter string

// Starter is a scenario whose comments explain every key, and list the methods.
func Starter(methods *method.Registry) string { return withMethods(featureStarter, methods) }

// TableStarter is [Starter] for a scenario of whole tables.
func TableStarter(methods *method.Registry) string {
	return withMethods(tableStarter, methods.ForTables())
}

func withMethods(starter string, methods *method.Registry) string {
	choices := func(names []string) string {
		return strings.TrimSpace(table.Wrap("Choose from: "+strings.Join(names, ", "), "#   "))
	}
	lists := strings.NewReplacer(
		"IMPUTERS", choices(methods.ImputerNames()), "STATISTICS", choices(methods.StatisticNames()))
	return lists.Replace(starter)
}

// MarshalJSON writes the scenario with its ranges, overrides and defaults spelt out, but without expect.
// JSON is YAML, so a [Loader] reads it back.
func (s *Scenario) MarshalJSON() ([]byte, error) {
	var lines []string // In the keys' order, which a map would lose.
	var failed error
	entry := func(name string, value any) string {
		encoded, err := json.Marshal(value)
		failed = cmp.Or(failed, err)
		return fmt.Sprintf("%q: %s", name, encoded)
	}
	add := func(name string, value any) { lines = append(lines, "  "+entry(name, value)) }
	add("name", s.Name)
	if s.Description != "" {
		add("description", s.Description)
	}
	var parameters []string
	for _, key := range s.valueKeys() {
		values := s.values[key.Name]
		name := key.storedName()
		switch {
		case !s.Sets(key.Name) && !s.usesDefault(key):
		case key.parameter:
			parameters = append(parameters, entry(name, values))
		case key.Name == "seed":
			add(name, s.Seed)
		case len(values) == 1:
			add(name, values[0])
		default:
			add(name, values)
		}
	}
	if parameters != nil {
		add("parameters", json.RawMessage("{"+strings.Join(parameters, ", ")+"}"))
	}
	if s.Versus != nil {
		add("versus", s.Versus)
	}
	for _, axis := range s.Axes {
		if len(axis.Keys) > 1 {
			add("together", Names(axis.Keys))
		}
	}
	plot := map[string]any{}
	if s.Plot.X != nil {
		plot["x"] = s.Plot.X.Name
	}
	if len(s.Plot.Panels) > 0 {
		plot["panels"] = Names(s.Plot.Panels)
	}
	if len(plot) > 0 {
		add("plot", plot)
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}"), failed
}

// usesDefault reports whether a key's default holds in every cell, so that stating it changes nothing.
func (s *Scenario) usesDefault(key *Key) bool {
	rivalIsSet := s.settings.forClass(key.rival, 0) != nil || s.settings.forClass(key.rival, 1) != nil
	if s.values[key.Name] == nil || rivalIsSet || s.whyIdle(key) != "" {
		return false
	}
	// These two defaults give way to a useless helper.
	yields := !s.OfTables() && (key.Name == "a" || key.Name == "correlation")
	return !yields || !s.anyCell(func(c *Cell) bool { return c.Population.Slope == 0 })
}

// Fingerprint is a digest of all that the tallies depend on but the stream, however the file spells it.
// It is only compared within one process, so its form may change.
func (s *Scenario) Fingerprint() string {
	digest := sha256.New()
	line := fmt.Appendln(nil, s.Seed, s.Replicates, s.Levels, s.AdjustPower, Names(s.Keys()))
	line = fmt.Appendf(line, "%#v\n", s.Versus)
	for _, series := range s.Series {
		line = fmt.Appendln(line, series.Statistic, series.Alpha)
	}
	digest.Write(line)
	for i := range s.Cells {
		line = line[:0]
		for _, key := range s.Keys() {
			value := key.Resolved(&s.Cells[i])
			// Twelve digits, since another spelling may round a derived value's last ones differently.
			line = strconv.AppendFloat(append(line, value.Word...), value.Number, 'e', 11, 64)
		}
		digest.Write(line)
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// storedName is the spelling of a key that takes any of its values. alpha: 0.05 is refused as a slip for level.
func (k *Key) storedName() string {
	if k == AlphaKey {
		return "eq27_alpha"
	}
	return k.Name
}
