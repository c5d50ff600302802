package scenario

import (
	"slices"

	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/method/fit"
)

func unless(effective bool, reason string) string {
	if effective {
		return ""
	}
	return reason
}

func without(statistic string) func(*Scenario, *Cell) string {
	return func(s *Scenario, _ *Cell) string {
		return unless(slices.Contains(s.builtIn, statistic), statistic+" is not among the statistics")
	}
}

func withoutKnown(_ *Scenario, c *Cell) string {
	return unless(c.Imputer.Method == fit.Known, "it needs imputation: known")
}

func withoutImputer(s *Scenario, _ *Cell) string {
	usesImputer := func(name string) bool { return method.Entries[method.Index(name)].OwnFit == nil }
	return unless(slices.ContainsFunc(s.builtIn, usesImputer), "none of these statistics uses the scenario's imputer")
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

// warnOfTraps points out valid scenarios that probably don't say what was meant.
func (r *reader) warnOfTraps(s *Scenario) {
	for _, key := range allKeys {
		if set := r.settings[key.Name]; set != nil {
			if reason := s.idleEverywhere(key); reason != "" {
				r.warn(set.place, "affects no cell: %s", reason)
			}
		}
	}
	if n := r.settings["n"]; n != nil && n.key == "N" {
		r.warn(n.place, "is read as n, the rows in each class, not the rows in all")
	}
	for class := range 2 {
		residual := r.settings.forClass("sigma_eps", class)
		nearlyPerfect := func(c Cell) bool {
			return c.Population.Classes[class].ResidualSD > 0 && c.Population.Correlation(class) > 0.999
		}
		if residual != nil && slices.ContainsFunc(s.Cells, nearlyPerfect) {
			r.warn(residual.place, "this makes the correlation of S and H above 0.999; sigma_eps is in the unit of S, so scale it with sigma, or give correlation")
			break
		}
	}
	slope := r.settings["a"]
	if slope != nil && len(slope.values) > 1 && (r.settings.forClass("sigma_h", 0) == nil || r.settings.forClass("sigma_eps", 0) == nil) {
		r.warn(slope.place, "with sigma or correlation fixed, a only rescales the helper, so this sweep is flat (eq26, helper_shift and known_* aside); give sigma_h with sigma_eps")
	}
}
