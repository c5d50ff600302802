package claims

import (
	"fmt"
	"slices"
	"strings"
)

// setting is a change to the base scenario, in words for the reader and as KEY=VALUE pairs.
type setting struct{ words, keys string }

func noisy(imputation string) setting {
	return setting{imputation + ", with noise", "noise=true imputation=" + imputation}
}

func noiseless(imputation string) setting {
	return setting{imputation + ", no noise", "noise=false imputation=" + imputation}
}

func (s setting) with(key string, value float64) setting {
	return setting{
		strings.TrimPrefix(fmt.Sprintf("%s, %s = %v", s.words, key, value), ", "),
		fmt.Sprintf("%s %s=%v", s.keys, key, value),
	}
}

// withoutIntercept changes the setting's words alone. The measurement itself leaves the intercept out.
func (s setting) withoutIntercept() setting { return setting{s.words + ", no intercept", s.keys} }

var (
	// misspecified is the paper's special case, a = 1 and σ_H = σ, which no true regression with σ_ε > 0 can meet.
	misspecified = setting{
		"misspecified known, with noise", "imputation=known noise=true a=0.8 known_a=1 known_sigma_eps=0.6",
	}
	noImputer   = setting{words: "no imputation"}
	unequalMAR  = setting{"no imputation, mar at 50% and 10%", "mechanism=mar missing_2=0.1"}
	helperAt10  = noisy("pooled").with("mu_h", 10)
	helperAt100 = noisy("pooled").with("mu_h", 100)
)

// trial is one measurement in one setting.
type trial struct {
	setting setting
	measure measurement
}

func each(measure measurement, settings ...setting) (trials []trial) {
	for _, s := range settings {
		trials = append(trials, trial{s, measure})
	}
	return trials
}

// role says what a scope's finding counts for.
type role int

const (
	stated  role = iota // The claim in the paper's own setting.
	special             // In the paper's special case, which is its own too.
	wider               // In a setting that the paper doesn't use. It says how far the claim reaches.
	aside               // Not the claim, but something that a reader of it will ask.
)

// scope is a set of trials that are judged together. The claim holds in a scope if it holds in all its trials.
type scope struct {
	role   role
	words  string // They follow "holds" or "fails".
	trials []trial
}

func asStated(trials ...[]trial) scope { return scope{stated, "as stated", slices.Concat(trials...)} }

func inSpecialCase(words string, trials ...[]trial) scope {
	return scope{special, words, slices.Concat(trials...)}
}

func beyond(words string, trials ...[]trial) scope {
	return scope{wider, words, slices.Concat(trials...)}
}

func besides(trials ...[]trial) scope { return scope{aside, "", slices.Concat(trials...)} }
