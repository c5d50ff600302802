package scenario

import (
	"cmp"
	"slices"

	"example.com/imputesim/internal/method"
)

// A key is idle in a cell where it has no effect. Most functions here are the [Key.idle] of some keys.

// unless gives the text unless the condition holds, and otherwise "".
func unless(condition bool, text string) string {
	if condition {
		return ""
	}
	return text
}

// unread is the [Key.idle] of a key that only some methods read: it is idle in a cell that has none of them.
func unread(key method.Key) func(*Scenario, *Cell) string {
	return func(s *Scenario, c *Cell) string {
		takes := func(statistic *method.Statistic) bool { return statistic.Takes(key) }
		if c.Imputation.Takes(key) || slices.ContainsFunc(s.named, takes) {
			return ""
		}
		return s.methods.Needed(key)
	}
}

func withoutImputer(s *Scenario, _ *Cell) string {
	used := slices.ContainsFunc(s.named, (*method.Statistic).UsesImputer)
	return unless(used, "none of these statistics uses the scenario's imputer")
}

func withoutNoise(s *Scenario, c *Cell) string {
	return cmp.Or(withoutImputer(s, c), unless(c.Imputation.Takes(method.Noise), "only the linear imputers add noise"))
}

func unselective(_ *Scenario, c *Cell) string {
	return unless(c.Population.Mechanism.Logistic() || c.Table.Mechanism.Logistic(), "it needs mechanism: mar or mnar")
}

func unmoved(_ *Scenario, c *Cell) string {
	return unless(!c.Null() && c.Population.Slope != 0, "it needs mu_2 to differ from mu_1, and a correlation above 0")
}

func withoutSpares(_ *Scenario, c *Cell) string {
	return unless(c.Population.SpareHelpers > 0, "it needs spare_helpers")
}

// idleEverywhere says why a key has no effect in any cell, if that is so.
func (s *Scenario) idleEverywhere(key *Key) (reason string) {
	if key.stem == key.Name && s.Sets(key.Name+"_1") && s.Sets(key.Name+"_2") {
		return "both classes have their own value"
	}
	if key.idle == nil {
		return ""
	}
	for i := range s.Cells {
		if reason = key.idle(s, &s.Cells[i]); reason == "" {
			break
		}
	}
	return reason
}

func unreal(_ *Scenario, c *Cell) string { return unless(c.Table.Real > 0, "no feature is real") }

func withoutUsersCode(s *Scenario, c *Cell) string {
	isUsers := func(m *method.Statistic) bool { return m.Origin == method.Users }
	read := s.hasCommand() || c.Imputation.Origin == method.Users || slices.ContainsFunc(s.named, isUsers)
	return unless(read, "only a command after --, or a Go method of your own, reads a parameter")
}
