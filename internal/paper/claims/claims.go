// Package claims tests the paper's claims by simulation. It holds what each claim predicts, and no finding.
//
// A [Claim] lists measurements (measures.go), each in a setting, and the range in which each bears the claim out.
// A [Lab] simulates them. The claim is judged first in the paper's own setting. Other settings then say how far it
// reaches, and never count for or against the paper (finding.go).
package claims

// Claim is something that the paper says.
type Claim struct {
	Number    int
	Title     string // Short enough for one printed line.
	Statement string
	Reading   string // What the finding depends on.
	Axis      string // What its figure shows.
	// Scenario is the built-in scenario that has the setting which decides the claim, and Varies is a key that it sweeps.
	Scenario, Varies string

	scopes []scope // The first is the claim as stated.
}

const (
	ratioAxis = "Estimated ÷ true variance of Δ"

	withoutNoise = "without noise"
	seeingClass  = "when the imputer sees the class"
)

// All lists the claims.
var All = []Claim{{
	Number: 1, Title: "Eqs. 14–15 give var(Δ) for a known slope", Axis: ratioAxis,
	Scenario: "imputations", Varies: "noise",
	Statement: "Eqs. 14 and 15 give the variance of Δ when the slope a is known.",
	Reading: "The paper's §II defines an imputed value with its noise, and claims nothing of imputation without it. " +
		"Eq. 15 is estimated by eq16.",
	scopes: []scope{
		asStated(each(varianceRatio("eq14", right), noisy("known")),
			each(varianceRatio("eq16", right), noisy("known"))),
		beyond(withoutNoise,
			each(varianceRatio("eq14", right), noiseless("known")),
			each(varianceRatio("eq16", right), noiseless("known"))),
	},
}, {
	Number: 2, Title: "Usual variance is too small, slope known", Axis: ratioAxis,
	Scenario: "misspecified", Varies: "missing",
	Statement: "The usual t-test underestimates the variance even when the slope a is known.",
	Reading: "“The usual test” can mean the t-test on the completed data (naive), or the observed rows' SD with " +
		"the full count (naive_obs). The paper's special case, a = 1 with the helper as variable as the feature, " +
		"is a misspecified imputer: here the true slope is 0.8.",
	scopes: []scope{
		asStated(
			each(varianceRatio("naive", tooSmall), noisy("known")),
			each(varianceRatio("naive_obs", tooSmall), noisy("known"))),
		inSpecialCase("with the completed data's SD", each(varianceRatio("naive", tooSmall), misspecified)),
		inSpecialCase("with the observed rows' SD", each(varianceRatio("naive_obs", tooSmall), misspecified)),
		beyond(withoutNoise, each(varianceRatio("naive", tooSmall), noiseless("known"))),
	},
}, {
	Number: 3, Title: "Usual variance is too small, slope fitted", Axis: ratioAxis,
	Scenario: "missing-fraction", Varies: "imputation",
	Statement: "The usual t-test underestimates the variance when the slope a is estimated.",
	Reading: "The paper's §IV fits one line to both classes (pooled). Software given a table with the label in it " +
		"fits a class term (class-term), and some analysts fit each class apart (by-class).",
	scopes: []scope{
		asStated(each(varianceRatio("naive", tooSmall), noisy("pooled"))),
		beyond(withoutNoise, each(varianceRatio("naive", tooSmall), noiseless("pooled"))),
		beyond(seeingClass, each(varianceRatio("naive", tooSmall),
			noisy("class-term"), noiseless("class-term"), noisy("by-class"), noiseless("by-class"))),
	},
}, {
	Number: 4, Title: "Mean imputation inflates t", Axis: "False-positive rate",
	Scenario: "imputations", Varies: "imputation",
	Statement: "Mean imputation inflates the t statistic.",
	Reading: "The paper imputes “the mean of S”, which is read as that of all observed rows (mean). " +
		"Some analysts take the mean of the row's own class (class-mean).",
	scopes: []scope{
		asStated(each(inflatesRate, noiseless("mean"))),
		beyond("with noise", each(inflatesRate, noisy("mean"))),
		beyond(seeingClass, each(inflatesRate, noiseless("class-mean"), noisy("class-mean"))),
	},
}, {
	Number: 5, Title: "Noise-free imputation shrinks var(S)", Axis: "Variance ÷ its value with nothing missing",
	Scenario: "residual-sd", Varies: "noise",
	Statement: "Imputing without noise shrinks the variance of S.",
	Reading: "A smaller variance of S harms the test only if var(Δ) doesn't shrink with it, " +
		"so the last row measures that too, for a blind imputer.",
	scopes: []scope{
		asStated(each(shrinksVarianceOfS, noiseless("known"), noiseless("pooled"))),
		beyond(seeingClass, each(shrinksVarianceOfS, noiseless("by-class"))),
		besides(each(shrinksVarianceOfDifference, noiseless("pooled"))),
	},
}, {
	Number: 6, Title: "Eqs. 16 and 27 reduce the bias", Axis: "Fall in the variance ratio's distance from 1",
	Scenario: "misspecified", Varies: "missing",
	Statement: "Eqs. 16 and 27 reduce the bias of the variance estimate.",
	Reading: "This holds where the variance ratio ρ comes closer to 1, by more than the tolerance of 0.05, so it " +
		"can't hold where there is no bias to reduce. A negative value is an over-correction. " +
		"Where imputed values carry noise, as §II defines them, eq. 27 counts the residual variance twice.",
	scopes: []scope{
		asStated(
			each(reducesBias("eq16", "naive"), noisy("known"), noisy("pooled")),
			each(reducesBias("eq27", "naive"), noisy("known"), noisy("pooled"))),
		inSpecialCase("for eq. 16", each(reducesBias("eq16", "naive_obs"), misspecified)),
		inSpecialCase("for eq. 27", each(reducesBias("eq27", "naive_obs"), misspecified)),
		beyond(withoutNoise,
			each(reducesBias("eq16", "naive"), noiseless("pooled")),
			each(reducesBias("eq27", "naive"), noiseless("pooled"))),
		beyond("for eq. 27 "+seeingClass, each(reducesBias("eq27", "naive"), noiseless("by-class"), noisy("by-class"))),
		beyond("for eq. 16 "+seeingClass+" and adds no noise",
			each(reducesBias("eq16", "naive"), noiseless("by-class"))),
		beyond("for eq. 16 "+seeingClass+" and adds noise", each(reducesBias("eq16", "naive"), noisy("by-class"))),
	},
}, {
	Number: 7, Title: "Eq. 10 gives the mean of Δ under H0", Axis: "Mean of Δ under H0",
	Scenario: "helper-shift", Varies: "helper_shift",
	Statement: "Eq. 10: under H0, E(Δ) is the missing fraction, times the slope a, " +
		"times the difference of the helper's class means.",
	Reading: "Any such mean is a bias. No variance ratio shows it and no variance correction removes it, " +
		"so it weighs more as n grows.",
	scopes: []scope{
		asStated(each(meanDifference, noisy("known").with("helper_shift", 0.5))),
		beyond(withoutNoise, each(meanDifference, noiseless("known").with("helper_shift", 0.5))),
	},
}, {
	Number: 8, Title: "Eqs. 20–21 describe the fitted slope",
	Axis:     "Mean of the slope (a = 1), or eq. 21 ÷ its variance",
	Scenario: "sample-size", Varies: "n",
	Statement: "Eqs. 20 and 21: the pooled slope is unbiased, with variance σ²_ε/(n_o·σ²_H).",
	Reading: "Eq. 21 is read as a formula for large n_o. For a normal helper the exact variance has n_o − 3 " +
		"in place of n_o, which matters under about 60 observed rows.",
	scopes: []scope{
		asStated(each(slopeMean, noisy("pooled")),
			each(slopeVariance, noisy("pooled"), noisy("pooled").with("n", 1000))),
		beyond("with only 20 observed rows", each(slopeVariance, noisy("pooled").with("n", 20))),
	},
}, {
	Number: 9, Title: "Eq. 22: imputed values vary more with μ_H",
	Axis:     "Variance of an imputed value ÷ that at mu_h = 0, or ÷ eq. 22",
	Scenario: "helper-mean", Varies: "mu_h",
	Statement: "Eq. 22: the variance of an imputed value grows with the square of the helper's mean.",
	Reading: "Eq. 22 is about â·H + ε, with the intercept b neglected. " +
		"The other rows fit b, as eq. 19 and every imputer here do.",
	scopes: []scope{
		asStated(each(imputedVarianceGrows(noIntercept), helperAt10.withoutIntercept()),
			each(matchesEq22, helperAt10.withoutIntercept())),
		beyond("once the intercept is fitted", each(imputedVarianceGrows(fittedIntercept), helperAt10, helperAt100)),
	},
}, {
	Number: 10, Title: "Eq. 24's covariance is negligible", Axis: "Share of var(Δ)",
	Scenario: "sample-size", Varies: "n",
	Statement: "Eq. 24: the covariance of the two classes' imputed sums is negligible.",
	Reading: "Negligible is read as under 5% of var(Δ). Both sums rest on one fitted line, " +
		"so the second row asks whether more data loosens the link.",
	scopes: []scope{asStated(each(imputedSumsCovariance, noisy("pooled"), noisy("pooled").with("n", 10000)))},
}, {
	Number: 11, Title: "cov(Q_o, Q_m) is positive and fades", Axis: "cov(Q_o, Q_m) ÷ var(Δ)",
	Scenario: "sample-size", Varies: "n",
	Statement: "The covariance of Δ's observed part Q_o and imputed part Q_m is positive, and fades as n_o grows.",
	Reading: "The claim has two halves, and needs both after one imputer: " +
		"“positive” is over 5% of var(Δ), and “fades” is under 5% at n = 10000.",
	scopes: []scope{asStated(positiveAndFading("pooled")), beyond(seeingClass, positiveAndFading("by-class"))},
}, {
	Number: 12, Title: "Some α > 0 calibrates eq. 27", Axis: "False-positive rate at the best α of 0 or more",
	Scenario: "alpha", Varies: "alpha",
	Statement: "Some α > 0, chosen appropriately, calibrates eq. 27.",
	Reading: "α is tuned for each setting, and tested on fresh datasets. " +
		"Where the tuned α is negative, the row tests α = 0, since any positive α rejects less still.",
	scopes: []scope{
		asStated(each(bestPositiveAlpha, noisy("pooled"))),
		beyond(withoutNoise, each(bestPositiveAlpha, noiseless("pooled"))),
		beyond(seeingClass,
			each(bestPositiveAlpha, noisy("class-term"), noiseless("by-class"), noiseless("by-class").with("n", 1000))),
	},
}, {
	Number: 13, Title: "Complete cases are valid but lose power", Axis: "Rate ÷ level, or ratio of powers",
	Scenario: "power-baseline", Varies: "mu_2",
	Statement: "Complete-case analysis is valid, but loses power.",
	Reading: "The paper says this of gaps completely at random. " +
		"The two_phase rows are not the paper's: they ask whether a valid test can win power back.",
	scopes: []scope{
		asStated(each(holdsLevel("complete_case"), noImputer), each(losesPower, noImputer.with("mu_2", 0.4))),
		beyond("when gaps depend on the helper and one class has more", each(holdsLevel("complete_case"), unequalMAR)),
		besides(each(holdsLevel("two_phase"), noImputer), each(regainsPower, noImputer.with("mu_2", 0.4))),
	},
}}

func positiveAndFading(imputation string) []trial {
	return []trial{
		{noisy(imputation), partsCovariance("positive", above(0, tolerance))},
		{noisy(imputation).with("n", 10000), partsCovariance("fades", around(0, tolerance))},
	}
}
