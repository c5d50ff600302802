package scenario

import (
	"example.com/imputesim/internal/host/input"
)

// synonyms are what other tools and papers call our keys and values. They are suggested, and never taken as read.
var synonyms = map[string][]string{
	"mu":            {"mean"},
	"features":      {"p", "n_features", "genes", "proteins"},
	"effect":        {"effect_size", "delta", "fold_change"},
	"real":          {"pi1"},
	"moderated":     {"limma", "ebayes"},
	"sample-knn":    {"KNNImputer"},
	"mu_2":          {"effect_size", "delta", "difference"},
	"sigma":         {"sd", "std"},
	"correlation":   {"r", "rho", "ρ", "cor", "corr"},
	"n":             {"sample_size", "size", "rows"},
	"missing":       {"missingness", "missing_rate", "prop"},
	"a":             {"slope"},
	"errors":        {"distribution", "law"},
	"imputation":    {"imputer", "method"},
	"imputations":   {"m"},
	"statistics":    {"test", "tests"},
	"level":         {"significance", "significance_level", "sig_level"},
	"replicates":    {"reps", "nsim", "nsims", "simulations", "iterations", "repetitions", "replications"},
	"seed":          {"random_state"},
	"trees":         {"ntree", "n_estimators"},
	"normal":        {"gaussian"},
	"forest":        {"missforest", "random_forest", "rf"},
	"pmm":           {"predictive_mean_matching"},
	"knn":           {"KNNImputer", "nearest_neighbours", "nearest_neighbors"},
	"complete_case": {"listwise", "cca"},
	"mnar":          {"nmar"},
}

// misconceptions answer keys that look like a slip for one of ours, or like a setting, but are neither.
var misconceptions = map[string]string{
	"power":    "power is a result, not a setting: set mu_2 or effect, and imputesim solve finds the n for it",
	"<<":       "a scenario takes no merge key; write out the keys that it stands for",
	"variance": giveAnSD, "var": giveAnSD, "σ²": giveAnSD, "sigma²": giveAnSD, "sigma^2": giveAnSD, "σ^2": giveAnSD,
}

const giveAnSD = "give the SD, not the variance, as sigma"

// suggestion asks whether one of names was meant, if text is a synonym or a slip for it. Otherwise it is empty.
func suggestion(text string, names []string) string {
	for _, name := range names {
		if indexFolded(synonyms[name], text) >= 0 {
			return input.DidYouMean(name)
		}
	}
	if name, ok := input.Slip(text, names); ok {
		return input.DidYouMean(name)
	}
	return ""
}

// keyAdvice says what to write in place of a name that is not among the keys allowed.
func (r *reader) keyAdvice(name string, among []*Key) string {
	if advice := misconceptions[fold(name)]; advice != "" {
		return advice
	}
	if advice := suggestion(name, Names(among)); advice != "" {
		return advice
	}
	if len(among) == len(r.allKeys()) {
		return "imputesim init prints every key, and init --table those for tables; your own go under parameters"
	}
	return input.Nearest(name, Names(among))
}
