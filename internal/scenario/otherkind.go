package scenario

import (
	"cmp"
	"errors"
	"fmt"
)

// insteadInTables says what a table scenario has in place of a key of one feature. A key of one class goes by its stem.
var insteadInTables = map[string]string{
	"mu":              "use real and effect to make the classes differ",
	"correlation":     "use correlation, for both classes",
	"sigma_h":         "use sigma and correlation",
	"sigma_eps":       "use sigma and correlation",
	"a":               "a feature's helpers are the other features, so use correlation and group",
	"mu_h":            "use mu and mu_spread",
	"helper_shift":    "use real and effect, since a real feature is a shifted helper",
	"helper_effect":   "use real_groups: true for features that share their effect, and false for ones that don't",
	"spare_helpers":   "use features and group",
	"spare_shift":     "use real and effect",
	"curvature":       "the features are linear in their group's factor, so use errors to change their shape",
	"classes":         "the classes have fixed sizes, so use n, or n_1 and n_2",
	"sampler":         "a table is always drawn row by row, so remove it",
	"known_a":         knownInTables,
	"known_b":         knownInTables,
	"known_sigma_eps": knownInTables,
	"adjust_power":    "use sensitivity, beside the verdict on fdr",
}

const knownInTables = "no line is known for the helper that a feature finds, so use imputation: pooled"

// insteadForOneFeature says what a one-feature scenario has in place of a key or a method of tables.
var insteadForOneFeature = map[string]string{
	"group":             "correlation and spare_helpers",
	"real":              "mu_2",
	"effect":            "mu_2",
	"real_groups":       "helper_effect",
	"mu_spread":         "a sweep of mu_1 and mu_2",
	"sigma_spread":      "a sweep of sigma",
	"none":              "complete_case or welch among the statistics",
	"sample-knn":        "knn",
	"feature-knn":       "knn",
	"low-rank":          "pooled",
	"sample-downshift":  "downshift",
	"moderated":         "complete_case",
	"learned":           "two_phase",
	"welch_permutation": "welch or permutation",
}

// ofOtherKind explains a key that only the other kind of scenario has, and says what to use. For any other name it
// returns "".
func (r *reader) ofOtherKind(name string) string {
	if r.Key(name) != nil {
		return ""
	}
	if key := featureKey(name); key != nil {
		return fmt.Sprintf("%s is a key for one feature, and giving features makes this a scenario of tables; %s",
			key.Name, insteadInTables[cmp.Or(key.stem, key.Name)])
	}
	if key := find(name, tableKeys); key != nil {
		return onlyForTables(key.Name)
	}
	return ""
}

// methodOfOtherKind is [reader.ofOtherKind] for a value of a key that names methods.
func (s *Scenario) methodOfOtherKind(key *Key, name string) error {
	other := s.Loader.Methods
	if !s.OfTables() {
		other = other.ForTables()
	}
	switch index := indexFolded(key.names(other), name); {
	case index < 0:
		return nil
	case s.OfTables():
		return fmt.Errorf("%s is for one feature; in a table, %s", key.names(other)[index], knownInTables)
	default:
		return errors.New(onlyForTables(key.names(other)[index]))
	}
}

func onlyForTables(name string) string {
	text := name + " is for whole tables; give features to simulate them"
	if instead := insteadForOneFeature[name]; instead != "" {
		text += ", or for one feature use " + instead
	}
	return text
}
