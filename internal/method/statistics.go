package method

import (
	"fmt"
	"reflect"
	"slices"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method/theory"
	"example.com/imputesim/internal/numeric/fit"
)

// addBuiltInStatistics lists the statistics. A statistic's place gives it its colour and marker, so add at the end.
func (r *Registry) addBuiltInStatistics() {
	r.addStatistic(fixed(estimator.Naive()), Statistic{
		Label: "Naive", Summary: "the ordinary t-test on the completed data", Theory: theory.Naive,
	})
	r.addStatistic(fixed(estimator.Eq16()), Statistic{
		Label: "Eq. 16", Summary: "the variances of observed and imputed rows, added up",
		UsesModel: true, Theory: theory.TotalVariance,
	})
	r.addStatistic(eq27, Statistic{
		Label: "Eq. 27", Summary: "the naive variance plus the residual variance times the missing fraction " +
			"and 1 + α/nₒ",
		Reads: []Key{Alpha}, UsesModel: true, Theory: theory.Eq27,
	})
	r.addStatistic(fixed(estimator.CompleteCase()), Statistic{
		Label: "Complete case", Summary: "the t-test on the observed rows",
		OwnFit: new(fit.ClassMean), Theory: theory.ObservedRows,
	})
	r.addStatistic(fixed(estimator.TwoPhase()), Statistic{
		Label: "Two-phase", Summary: "the regression estimator of two-phase sampling",
		OwnFit: new(fit.ByClass), Theory: theory.TwoPhase,
	})
	r.addStatistic(rubin, Statistic{
		Label: "Rubin", Summary: "multiple imputation, pooled by Rubin's rules",
		Reads: []Key{Imputations}, OwnFit: new(fit.ClassTerm), Theory: theory.Valid,
	})
	r.addStatistic(fixed(estimator.NaiveObserved()), Statistic{
		Label: "Naive, observed SD", Summary: "the SD of the observed rows with the count of all rows",
		Theory: theory.TotalVariance,
	})
	r.addStatistic(fixed(estimator.Eq14()), Statistic{
		Label: "Eq. 14", Summary: "eq. 16, class by class", UsesModel: true, Theory: theory.TotalVariance,
	})
	r.addStatistic(fixed(estimator.Eq17()), Statistic{
		Label: "Eq. 17", Summary: "eq. 27 with α = 0", UsesModel: true, Theory: theory.Eq17,
	})
	r.addStatistic(fixed(estimator.Eq26()), Statistic{
		Label: "Eq. 26", Summary: "the observed variance plus a penalty whose α comes from the helper's means",
		UsesModel: true, Theory: theory.Eq26,
	})
	r.addStatistic(fixed(estimator.Welch()), Statistic{
		Label: "Welch", Summary: "Welch's test on the observed rows", OwnFit: new(fit.ClassMean),
		Theory: theory.ObservedRows,
	})
	r.addTest(permutation, Statistic{
		Label: "Permutation", Summary: "the two-phase test, with the larger of its own p and a permutation test's",
		Reads: []Key{Permutations}, OwnFit: new(fit.ByClass), Work: permutationWork,
	})
	r.addTest(rubinPMM, Statistic{
		Label: "Rubin, PMM", Summary: "multiple imputation by predictive mean matching, as mice does it by default",
		Reads: []Key{Imputations, Donors}, OwnFit: new(fit.ClassTerm), FitsOnlyForGaps: true, Work: rubinPMMWork,
	})
}

func eq27(s Settings) estimator.Statistic {
	if s.AutoAlpha {
		return estimator.Eq27Auto()
	}
	return estimator.Eq27(s.Alpha)
}

func rubin(s Settings) estimator.Statistic { return estimator.Rubin(s.Imputations) }

func permutation(s Settings) estimator.Test {
	return estimator.Permutation(s.Permutations, s.LargestLevel)
}

// permutationWork is that of a dataset that needs every shuffle.
func permutationWork(s Settings, size Size) float64 {
	p := size.Helpers
	eachRow := p*p/4 + (scattered(size)-1)/2
	return float64(s.Permutations) * ((size.Observed+size.Missing)*eachRow + p*p*p/16)
}

func rubinPMM(s Settings) estimator.Test { return estimator.RubinPMM(s.Imputations, s.Donors) }

func rubinPMMWork(s Settings, size Size) float64 {
	return pmmFitting(size) + float64(s.Imputations)*pmmFilling(size)
}

// addStatistic adds a t statistic that needs only the moments.
func (r *Registry) addStatistic(build func(Settings) estimator.Statistic, entry Statistic) {
	entry.Name, entry.Needs = build(Settings{}).Name, estimator.Moments
	r.add(entry, func(s Settings) engine.Statistic { return engine.Statistic{OfMoments: build(s).Test} })
}

// addTest adds a test that may read rows, or give its own p-value.
func (r *Registry) addTest(build func(Settings) estimator.Test, entry Statistic) {
	test := build(Settings{})
	entry.Name, entry.Needs = test.Name, test.Needs
	r.add(entry, func(s Settings) engine.Statistic { return engine.Statistic{OfDataset: build(s).Run} })
}

func (r *Registry) add(entry Statistic, build func(Settings) engine.Statistic) {
	entry.Style = len(r.Statistics)
	entry.New = func(s Settings) engine.Statistic {
		statistic := build(s)
		statistic.Name = entry.Name
		if !entry.UsesImputer() {
			s.Noise, s.Line = false, fit.KnownLine{} // Only imputers read these.
			statistic.Shared = fmt.Sprint(entry.Name, s)
		}
		return statistic
	}
	r.Statistics = append(r.Statistics, &entry)
}

// Identify finds the built-in entry whose formula a statistic has, whatever it is named.
// Any other statistic gets an entry of its own.
func Identify(statistic estimator.Statistic) *Statistic {
	code := reflect.ValueOf(statistic.Test).Pointer()
	hasCode := func(entry *Statistic) bool {
		return slices.ContainsFunc([]Settings{{}, {AutoAlpha: true}}, func(s Settings) bool {
			return reflect.ValueOf(entry.New(s).OfMoments).Pointer() == code
		})
	}
	if i := slices.IndexFunc(Standard.Statistics, hasCode); i >= 0 {
		return Standard.Statistics[i]
	}
	return &Statistic{Name: statistic.Name, Origin: Users}
}
