// Package method lists the statistics that a scenario can name.
package method

import (
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/method/fit"
)

// Settings are the scenario's values that shape a statistic.
type Settings struct {
	Alpha       float64
	Imputations int
}

// Entry describes a built-in statistic.
type Entry struct {
	Name, Label, Summary string
	New                  func(Settings) estimator.Statistic
	// OwnFit is the fit that the statistic makes for itself, where it ignores the scenario's imputer.
	OwnFit *fit.Method
}

// The statistics that take a setting.
const (
	Eq27  = "eq27"
	Rubin = "rubin"
)

// Entries lists the statistics. A statistic's place gives it its colour and marker, so add at the end.
var Entries = []Entry{
	{"naive", "Naive", "the ordinary t-test on the completed data", fixed(estimator.Naive), nil},
	{"eq16", "Eq. 16", "the variances of observed and imputed rows, added up", fixed(estimator.Eq16), nil},
	{Eq27, "Eq. 27", "the naive variance plus the residual variance times the missing fraction and 1 + α/nₒ",
		func(s Settings) estimator.Statistic { return estimator.Eq27(s.Alpha) }, nil},
	{"complete_case", "Complete case", "the t-test on the observed rows", fixed(estimator.CompleteCase), new(fit.ClassMean)},
	{"two_phase", "Two-phase", "the regression estimator of two-phase sampling", fixed(estimator.TwoPhase), new(fit.ByClass)},
	{Rubin, "Rubin", "multiple imputation, pooled by Rubin's rules",
		func(s Settings) estimator.Statistic { return estimator.Rubin(s.Imputations) }, new(fit.ClassTerm)},
	{"naive_obs", "Naive, observed SD", "the SD of the observed rows with the count of all rows", fixed(estimator.NaiveObserved), nil},
	{"eq14", "Eq. 14", "eq. 16, class by class", fixed(estimator.Eq14), nil},
	{"eq17", "Eq. 17", "eq. 27 with α = 0", fixed(estimator.Eq17), nil},
	{"eq26", "Eq. 26", "the observed variance plus a penalty whose α comes from the helper's means", fixed(estimator.Eq26), nil},
	{"welch", "Welch", "Welch's test on the observed rows", fixed(estimator.Welch), new(fit.ClassMean)},
}

func fixed(build func() estimator.Statistic) func(Settings) estimator.Statistic {
	return func(Settings) estimator.Statistic { return build() }
}

// Index is a statistic's place in [Entries], or −1.
func Index(name string) int {
	return slices.IndexFunc(Entries, func(e Entry) bool { return e.Name == name })
}

// Names lists the statistics' names.
func Names() []string {
	var names []string
	for _, entry := range Entries {
		names = append(names, entry.Name)
	}
	return names
}

// Fit is the fit that a statistic's difference rests on, given the scenario's imputer.
// A statistic from elsewhere is taken to make the most demanding one.
func Fit(name string, imputer fit.Method) fit.Method {
	if index := Index(name); index < 0 {
		return fit.ByClass
	} else if Entries[index].OwnFit != nil {
		return *Entries[index].OwnFit
	}
	return imputer
}
