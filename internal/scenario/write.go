package scenario

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/method"
)

//go:embed starters/feature.yaml
var featureStarter string

// Starter is a scenario whose comments explain every key, and list the methods.
func Starter(methods *method.Registry) string {
	choices := func(names []string) string {
		return strings.TrimSpace(table.Wrap("Choose from: "+strings.Join(names, ", "), "#   "))
	}
	lists := strings.NewReplacer(
		"IMPUTERS", choices(methods.ImputerNames()), "STATISTICS", choices(methods.StatisticNames()))
	return lists.Replace(featureStarter)
}

// MarshalJSON writes the scenario with its ranges, overrides and defaults spelt out, but without expect.
// JSON is YAML, so a [Loader] reads it back.
func (s *Scenario) MarshalJSON() ([]byte, error) {
	var lines []string // In the keys' order, which a map would lose.
	var failed error
	add := func(name string, value any) {
		encoded, err := json.Marshal(value)
		lines, failed = append(lines, fmt.Sprintf("  %q: %s", name, encoded)), cmp.Or(failed, err)
	}
	add("name", s.Name)
	if s.Description != "" {
		add("description", s.Description)
	}
	for _, key := range s.valueKeys() {
		values := s.valuesOf(key.Name)
		name := key.Name
		if key == AlphaKey {
			name = "eq27_alpha" // This spelling takes any value.
		}
		switch {
		case !s.Sets(key.Name) && !s.usesDefault(key):
		case key.Name == "seed":
			add(name, s.Seed)
		case len(values) == 1:
			add(name, values[0])
		default:
			add(name, values)
		}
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
	if key.defaults == nil || rivalIsSet || s.idleEverywhere(key) != "" {
		return false
	}
	// These two defaults give way to a useless helper.
	yields := key.Name == "a" || key.Name == "correlation"
	return !yields || !slices.ContainsFunc(s.Cells, func(c Cell) bool { return c.Population.Slope == 0 })
}

// Fingerprint is a digest of all that the tallies depend on but the stream, however the file spells it.
func (s *Scenario) Fingerprint() string {
	digest := sha256.New()
	line := fmt.Appendln(nil, s.Seed, s.Replicates, s.Levels)
	for _, series := range s.Series {
		line = fmt.Appendln(line, series.Statistic, series.Alpha)
	}
	digest.Write(line)
	for i := range s.Cells {
		line = line[:0]
		for _, key := range s.Keys() {
			if !key.Stated(&s.Cells[i]) {
				continue
			}
			if key.Release > 1 {
				line = append(line, key.Name...)
			}
			value := key.Resolved(&s.Cells[i])
			// Twelve digits, since another CPU may round a derived value's last ones differently.
			line = strconv.AppendFloat(append(line, value.Word...), value.Number, 'e', 11, 64)
		}
		digest.Write(line)
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}
