package claims

import (
	"fmt"
	"math"
	"strings"
)

// Claim is something that the paper says.
type Claim struct {
	Number    int
	Title     string // Short enough for one printed line.
	Statement string
	Reading   string // What the finding depends on.
	Axis      string // What its figure shows.
	Scenario  string // The built-in scenario that gives the curves.
	trials    []trial
	halves    bool // Each two trials are the halves of the claim in one setting.
}

type trial struct {
	setting setting
	measure measurement
}

// setting changes the base scenario.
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

// misspecified is the paper's special case, a = 1 and σ_H = σ, which no true regression with σ_ε > 0 can meet.
var misspecified = setting{"misspecified known, with noise", "imputation=known noise=true a=0.8 known_a=1 known_sigma_eps=0.6"}

var (
	noImputer = setting{words: "no imputation"}
	right     = around(1, tolerance)
	tooSmall  = Region{Low: math.Inf(-1), High: 1 - tolerance, Neutral: 1}
)

func each(measure measurement, settings ...setting) (trials []trial) {
	for _, s := range settings {
		trials = append(trials, trial{s, measure})
	}
	return trials
}

const ratioAxis = "Estimated ÷ true variance of Δ"

// All lists the claims.
var All = []Claim{{
	Number: 1, Title: "Eqs. 14–15 give var(Δ) for a known slope", Axis: ratioAxis, Scenario: "imputations",
	Statement: "Eqs. 14 and 15 give the variance of Δ when the slope a is known.",
	Reading: "The paper's §II defines an imputed value with its noise, so the rows with noise are the paper's own reading. " +
		"The others test the same formulas on noise-free imputation. Eq. 15 is estimated by eq16.",
	trials: append(each(varianceRatio("eq14", right), noisy("known"), noiseless("known")),
		each(varianceRatio("eq16", right), noisy("known"), noiseless("known"))...),
}, {
	Number: 2, Title: "Usual variance is too small, slope known", Axis: ratioAxis, Scenario: "misspecified",
	Statement: "The usual t-test underestimates the variance even when the slope a is known.",
	Reading: "\"The usual test\" can mean the t-test on the completed data (naive), or the observed rows' SD with the full count (naive_obs). " +
		"The paper's special case, a = 1 with the helper as variable as the feature, is a misspecified imputer: here the true slope is 0.8.",
	trials: append(each(varianceRatio("naive", tooSmall), noisy("known"), noiseless("known"), misspecified),
		trial{misspecified, varianceRatio("naive_obs", tooSmall)}),
}, {
	Number: 3, Title: "Usual variance is too small, slope fitted", Axis: ratioAxis, Scenario: "missing-fraction",
	Statement: "The usual t-test underestimates the variance when the slope a is estimated.",
	Reading: "The paper's §IV fits one line to both classes (pooled). Software given a table with the label in it " +
		"fits a class term (class-term), and some analysts fit each class apart (by-class).",
	trials: each(varianceRatio("naive", tooSmall),
		noisy("pooled"), noiseless("pooled"), noisy("class-term"), noiseless("class-term"), noisy("by-class"), noiseless("by-class")),
}, {
	Number: 4, Title: "Mean imputation inflates t", Axis: "False-positive rate", Scenario: "imputations",
	Statement: "Mean imputation inflates the t statistic.",
	Reading:   "The mean can be that of all observed rows (mean), or of the row's own class (class-mean).",
	trials:    each(inflatesRate, noiseless("mean"), noisy("mean"), noiseless("class-mean"), noisy("class-mean")),
}, {
	Number: 5, Title: "Noise-free imputation shrinks var(S)", Axis: "Variance ÷ its value with nothing missing", Scenario: "residual-sd",
	Statement: "Imputing without noise shrinks the variance of S.",
	Reading:   "A smaller variance of S harms the test only if var(Δ) doesn't shrink with it, so the last row measures that too, for a blind imputer.",
	trials:    append(each(shrinksVarianceOfS, noiseless("pooled"), noiseless("by-class")), trial{noiseless("pooled"), shrinksVarianceOfDifference}),
}, {
	Number: 6, Title: "Eqs. 16 and 27 reduce the bias", Axis: "Fall in the variance ratio's distance from 1", Scenario: "missing-fraction",
	Statement: "Eqs. 16 and 27 reduce the bias of the variance estimate.",
	Reading: "This holds where the variance ratio ρ comes closer to 1, by more than the tolerance of 0.05. A negative value is an over-correction. " +
		"Where imputed values carry noise, as §II defines them, eq. 27 counts the residual variance twice.",
	trials: append([]trial{{misspecified, reducesBias("eq16", "naive_obs")}},
		append(each(reducesBias("eq16", "naive"), noiseless("by-class"), noisy("by-class"), noiseless("pooled")),
			each(reducesBias("eq27", "naive"), noiseless("by-class"), noisy("by-class"), noiseless("pooled"), noisy("pooled"))...)...),
}, {
	Number: 7, Title: "Eq. 10 gives the mean of Δ under H0", Axis: "Mean of Δ under H0", Scenario: "helper-shift",
	Statement: "Eq. 10: under H0, E(Δ) is the missing fraction, times the slope a, times the difference of the helper's class means.",
	Reading:   "Any such mean is a bias. No variance ratio shows it and no variance correction removes it, so it weighs more as n grows.",
	trials:    each(meanDifference, noisy("known").with("helper_shift", 0.5), noiseless("known").with("helper_shift", 0.5)),
}, {
	Number: 8, Title: "Eqs. 20–21 describe the fitted slope", Axis: "Mean of the slope (a = 1), or eq. 21 ÷ its variance", Scenario: "sample-size",
	Statement: "Eqs. 20 and 21: the pooled slope is unbiased, with variance σ²_ε/(n_o·σ²_H).",
	Reading:   "Eq. 21 is read as a formula for large n_o. For a normal helper the exact variance has n_o − 3 in place of n_o, which matters under about 60 observed rows.",
	trials:    append(each(slopeMean, noisy("pooled")), each(slopeVariance, noisy("pooled"), noisy("pooled").with("n", 1000))...),
}, {
	Number: 9, Title: "Eq. 22: imputed values vary more with μ_H", Axis: "Variance of an imputed value ÷ that at mu_h = 0", Scenario: "imputations",
	Statement: "Eq. 22: the variance of an imputed value grows with the square of the helper's mean.",
	Reading:   "Eq. 22 neglects the intercept b. These rows fit it, as eq. 19 does.",
	trials:    each(imputedVarianceGrows, noisy("pooled").with("mu_h", 10), noisy("pooled").with("mu_h", 100)),
}, {
	Number: 10, Title: "Eq. 24's covariance is negligible", Axis: "Share of var(Δ)", Scenario: "sample-size",
	Statement: "Eq. 24: the covariance of the two classes' imputed sums is negligible.",
	Reading:   "Negligible is read as under 5% of var(Δ). Both sums rest on one fitted line, so the second row asks whether more data loosens the link.",
	trials:    each(imputedSumsCovariance, noisy("pooled"), noisy("pooled").with("n", 10000)),
}, {
	Number: 11, halves: true, Title: "cov(Q_o, Q_m) is positive and fades", Axis: "cov(Q_o, Q_m) ÷ var(Δ)", Scenario: "sample-size",
	Statement: "The covariance of Δ's observed part Q_o and imputed part Q_m is positive, and fades as n_o grows.",
	Reading:   "The claim has two halves, and needs both in one setting: \"positive\" is over 5% of var(Δ), and \"fades\" is under 5% at n = 10000.",
	trials: []trial{
		{noisy("pooled"), partsCovariance("positive", above(0, tolerance))},
		{noisy("pooled").with("n", 10000), partsCovariance("fades", around(0, tolerance))},
		{noisy("by-class"), partsCovariance("positive", above(0, tolerance))},
		{noisy("by-class").with("n", 10000), partsCovariance("fades", around(0, tolerance))},
	},
}, {
	Number: 12, Title: "Some α > 0 calibrates eq. 27", Axis: "False-positive rate at the best α of 0 or more", Scenario: "alpha",
	Statement: "Some α > 0, chosen appropriately, calibrates eq. 27.",
	Reading:   "α is tuned for each setting, and tested on fresh datasets. Where the tuned α is negative, the row tests α = 0, since any positive α rejects less still.",
	trials: each(bestPositiveAlpha, noisy("pooled"), noiseless("pooled"),
		noisy("class-term"), noiseless("by-class"), noiseless("by-class").with("n", 1000)),
}, {
	Number: 13, Title: "Complete cases are valid but lose power", Axis: "Rate ÷ level, or ratio of powers", Scenario: "power-baseline",
	Statement: "Complete-case analysis is valid, but loses power.",
	Reading:   "This is for gaps completely at random. The two_phase rows are not the paper's: they ask whether a valid test can win power back.",
	trials: []trial{
		{noImputer, holdsLevel("complete_case")}, {noImputer.with("mu_2", 0.4), losesPower},
		{noImputer, holdsLevel("two_phase")}, {noImputer.with("mu_2", 0.4), regainsPower},
	},
}}
