package scenario

import (
	"cmp"
	"slices"

	"example.com/imputesim/internal/method"
)

// whyIdle says why a key has no effect in any cell, or returns "" if it has one.
func (s *Scenario) whyIdle(key *Key) string {
	switch {
	case key.stem == key.Name && s.Sets(key.Name+"_1") && s.Sets(key.Name+"_2"):
		return "both classes have their own value"
	case key.idle == nil:
		return ""
	}
	return key.idle(s)
}

// unless gives the text unless the condition holds, and otherwise "".
func unless(condition bool, text string) string {
	if condition {
		return ""
	}
	return text
}

// anyCell reports whether some cell matches. Cells are large, so it copies none.
func (s *Scenario) anyCell(matches func(*Cell) bool) bool {
	for i := range s.Cells {
		if matches(&s.Cells[i]) {
			return true
		}
	}
	return false
}

// needs is the [Key.idle] of a key that has an effect only in the cells that match.
func needs(matches func(*Cell) bool, reason string) func(*Scenario) string {
	return func(s *Scenario) string { return unless(s.anyCell(matches), reason) }
}

var (
	unselective   = needs(isLogistic, "it needs mechanism: mar or mnar")
	unmoved       = needs(helperMoves, "it needs mu_2 to differ from mu_1, and a correlation above 0")
	withoutSpares = needs(func(c *Cell) bool { return c.Population.SpareHelpers > 0 }, "it needs spare_helpers")
	unreal        = needs(func(c *Cell) bool { return c.Table.Real > 0 }, "no feature is real")
)

func isLogistic(c *Cell) bool {
	return c.Population.Mechanism.Logistic() || c.Table.Mechanism.Logistic()
}

func helperMoves(c *Cell) bool { return !c.Null() && c.Population.Slope != 0 }

// imputerTakes matches the cells whose imputer reads a key.
func imputerTakes(key method.Key) func(*Cell) bool {
	return func(c *Cell) bool { return c.Imputation.Takes(key) }
}

// statisticTakes reports whether any of the scenario's statistics reads a key.
func (s *Scenario) statisticTakes(key method.Key) bool {
	return slices.ContainsFunc(s.named, func(m *method.Statistic) bool { return m.Takes(key) })
}

// unread is the [Key.idle] of a key that only some methods read.
func unread(key method.Key) func(*Scenario) string {
	return func(s *Scenario) string {
		return unless(s.statisticTakes(key) || s.anyCell(imputerTakes(key)), s.methods.Needed(key))
	}
}

func withoutImputer(s *Scenario) string {
	used := slices.ContainsFunc(s.named, (*method.Statistic).UsesImputer)
	return unless(used, "none of these statistics uses the scenario's imputer")
}

func withoutNoise(s *Scenario) string {
	noisy := s.anyCell(imputerTakes(method.Noise))
	return cmp.Or(withoutImputer(s), unless(noisy, "only the linear imputers add noise"))
}

func withoutUsersCode(s *Scenario) string {
	read := s.hasCommand() || s.NamesUsersMethods()
	return unless(read, "only a command after --, or a Go method of your own, reads a parameter")
}
