package scenario

import (
	"math"
	"slices"
	"strconv"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/source/population"
	"example.com/imputesim/internal/source/rng"
)

// The words that alpha takes.
const (
	AlphaTotal = "total"
	AlphaAuto  = "auto"
)

// CellKeys are the keys that make cells, in the order in which cells are numbered.
// A new key goes at the end, with a default under which a scenario means what it did before.
var CellKeys = slices.Concat(inRelease(1, firstCellKeys), inRelease(2, secondCellKeys))

var firstCellKeys = slices.Concat(
	byClass(Key{
		Name: "mu", Label: "Mean μ", Symbol: "μ", aliases: []string{"μ", "mu_t", "μ_t"}, defaults: []string{"0"}, starter: "0",
		help:  "Mean of the feature S. H0 is that both classes share it; set mu_2 to study power.",
		parse: anyNumber, single: "a list could mean two classes or a sweep; use mu_1 and mu_2, which take lists",
	}, func(p *population.Population, class int) float64 { return p.Classes[class].Mean }),
	byClass(Key{
		Name: "sigma", Label: "SD of the feature σ", Symbol: "σ", aliases: []string{"σ"}, defaults: []string{"1"}, starter: "1",
		help: "SD of S within a class.", parse: positive, rival: "sigma_h",
	}, (*population.Population).SD),
	byClass(Key{
		Name: "sigma_h", Label: "SD of the helper σʜ", Symbol: "σʜ", aliases: []string{"σ_h"}, example: "0.8",
		help: "SD of the helper H, the complete covariate that gaps are imputed from. Give it in place of sigma.", parse: positive, rival: "sigma",
	}, func(p *population.Population, class int) float64 { return p.Classes[class].HelperSD }),
	byClass(Key{
		Name: "correlation", Label: "Correlation r of feature and helper", Symbol: "r", defaults: []string{"0.8"}, starter: "0.8",
		help: "Size of the correlation of S and H within a class. 0 is a useless helper.", rival: "sigma_eps",
		parse: share(func(x float64) bool { return x >= 0 && x <= 1 }, "from 0 to 1 (for a negative correlation, make a negative)"),
	}, (*population.Population).Correlation),
	byClass(Key{
		Name: "sigma_eps", Label: "Residual SD σε", Symbol: "σε", aliases: []string{"σ_ε", "sigma_epsilon"}, example: "0.6",
		help: "Residual SD of S given H. Give it in place of correlation.", parse: notNegative, rival: "correlation",
	}, func(p *population.Population, class int) float64 { return p.Classes[class].ResidualSD }),
	byClass(Key{
		Name: "n", Label: "Rows per class n", Symbol: "n", defaults: []string{"100"}, starter: "100",
		help: "Rows in each class, not in all.", parse: whole(2, population.MaxN),
	}, func(p *population.Population, class int) float64 { return float64(p.Classes[class].N) }),
	byClass(Key{
		Name: "missing", Label: "Missing fraction", Symbol: "missing", aliases: []string{"missing_fraction"}, defaults: []string{"0.3"},
		starter: "{from: 0.1, to: 0.7, step: 0.2}", help: "Fraction of S that is missing.",
		parse: share(func(x float64) bool { return x >= 0 && x < 1 }, "a fraction, at least 0 and under 1"),
	}, func(p *population.Population, class int) float64 { return p.Classes[class].Missing }),
	[]*Key{{
		Name: "a", Label: "Slope a", Symbol: "a", defaults: []string{"1"}, parse: anyNumber,
		help:     "Slope of the regression of S on H.",
		Resolved: func(c *Cell) Value { return number(c.Population.Slope) },
	}, {
		Name: "mu_h", Label: "Helper offset μʜ", Symbol: "μʜ", aliases: []string{"μ_h"}, defaults: []string{"0"}, parse: anyNumber,
		help:     "Added to the helper's mean in both classes.",
		Resolved: func(c *Cell) Value { return number(c.Population.HelperBase) },
	}, {
		Name: "helper_shift", Label: "Helper shift between classes", Symbol: "shift", defaults: []string{"0"}, parse: anyNumber,
		starter:  "[0, 0.5]",
		help:     "Added to the helper's mean in class 2 alone. It lets an imputer that is blind to the class learn it.",
		Resolved: func(c *Cell) Value { return number(c.Population.HelperShift) },
	}, {
		Name: "errors", Label: "Law of the errors", Symbol: "errors", defaults: []string{"normal"}, parse: oneOf(population.Laws...),
		help:     "Law of H and of the residual: normal, t5 (heavy tails), exponential or lognormal (skewed), or uniform.",
		Resolved: func(c *Cell) Value { return word(c.Population.Errors) },
	}, {
		Name: "classes", Label: "Class sizes", Symbol: "classes", defaults: []string{"fixed"}, parse: oneOf("fixed", "random"),
		help: "fixed sizes, or random: each row's class is a Bernoulli draw.",
		Resolved: func(c *Cell) Value {
			if c.Population.RandomClasses {
				return word("random")
			}
			return word("fixed")
		},
	}, {
		Name: "mechanism", Label: "Missingness mechanism", defaults: []string{"mcar"}, parse: oneOf(population.Mechanisms...),
		help: "mcar (an exact count), mcar-bernoulli (row by row), mar (depends on H), mnar (depends on S)\n" +
			"or detection-limit (the lowest values).",
		Resolved: func(c *Cell) Value { return word(c.Population.Mechanism) },
	}, {
		Name: "strength", Label: "Strength of selection (log odds per SD)", Symbol: "strength", defaults: []string{"1"},
		parse:    numberWhere(func(x float64) bool { return math.Abs(x) <= population.MaxStrength }, "within the limit of ±1e6"),
		help:     "Under mar or mnar, how much one SD raises the log odds of a gap.",
		Resolved: func(c *Cell) Value { return number(c.Population.Strength) },
		idle: func(_ *Scenario, c *Cell) string {
			return unless(c.Population.Mechanism.Logistic(), "it needs mechanism: mar or mnar")
		},
	}, {
		Name: "imputation", Label: "Imputation", defaults: []string{"pooled"}, starter: "[pooled, knn, by-class]",
		names: (*method.Registry).ImputerNames,
		help: "How gaps are filled. A name with class in it sees the class, and the others are blind to it.\n" +
			"known, pooled, class-term and by-class are regressions.",
		Resolved: func(c *Cell) Value { return word(c.Imputation.Name) }, idle: withoutImputer,
	}, {
		Name: "noise", Label: "Imputation noise", Symbol: "noise", defaults: []string{"true"}, starter: "false", parse: truth,
		help:     "Whether a linear imputer adds normal noise with the residual variance to each value.",
		Resolved: func(c *Cell) Value { return word(strconv.FormatBool(c.Settings.Noise)) }, idle: withoutNoise,
	}, {
		Name: "known_a", Label: "Slope of the known imputer", Symbol: "known a", example: "1", parse: anyNumber,
		help:     "Slope that imputation: known uses. By default the true one.",
		Resolved: func(c *Cell) Value { return number(c.Settings.Line.Slope) }, idle: unread(method.KnownLine),
	}, {
		Name: "known_b", Label: "Intercept of the known imputer", Symbol: "known b", example: "0", parse: anyNumber,
		help:     "Its intercept. By default the line passes through the population's means.",
		Resolved: func(c *Cell) Value { return number(c.Settings.Line.Intercept) }, idle: unread(method.KnownLine),
	}, {
		Name: "known_sigma_eps", Label: "Residual SD of the known imputer", Symbol: "known σε", example: "0.6", parse: notNegative,
		help:     "Its residual SD. By default the true one.",
		Resolved: func(c *Cell) Value { return number(c.Settings.Line.ResidualSD) }, idle: unread(method.KnownLine),
	}, {
		Name: "imputations", Label: "Imputations M", Symbol: "M", defaults: []string{"20"}, parse: whole(2, 1000),
		help:     "Number of imputations that rubin and rubin_pmm pool.",
		Resolved: func(c *Cell) Value { return number(float64(c.Settings.Imputations)) }, idle: unread(method.Imputations),
	}, {
		Name: "sampler", Label: "Sampler", Symbol: "sampler", defaults: []string{"auto"}, parse: oneOf("auto", engine.Moments, engine.Rows),
		help:     "rows draws every row; moments draws the sufficient statistics from their exact law; auto picks moments where it can.",
		Resolved: func(c *Cell) Value { return word(c.Sampler) },
	}},
)

var secondCellKeys = []*Key{{
	Name: "curvature", Label: "Curvature", Symbol: "curvature", defaults: []string{"0"},
	parse:    share(func(x float64) bool { return x >= 0 && x <= 1 }, "from 0 to 1"),
	help:     "The share of the residual variance that is a bend in H, which a straight line can't follow.",
	Resolved: func(c *Cell) Value { return number(c.Population.Curvature) },
}, {
	Name: "spare_helpers", Label: "Spare helpers", Symbol: "spare helpers", defaults: []string{"0"},
	parse:    whole(0, population.MaxSpareHelpers),
	help:     "Other complete features, which the imputer sees beside H. They say nothing of S.",
	Resolved: func(c *Cell) Value { return number(float64(c.Population.SpareHelpers)) },
}, {
	Name: "spare_shift", Label: "Shift of the spare helpers (SDs)", Symbol: "spare shift", defaults: []string{"0"},
	parse:    anyNumber,
	help:     "Each spare helper's mean in class 2, in SDs. It lets a blind imputer learn the class.",
	Resolved: func(c *Cell) Value { return number(c.Population.SpareShift) },
	idle: func(_ *Scenario, c *Cell) string {
		return unless(c.Population.SpareHelpers > 0, "it needs spare_helpers")
	},
}, {
	Name: "donors", Label: "Donors k", Symbol: "donors", defaults: []string{"5"}, parse: whole(1, maxDonors),
	help:     "How many nearest rows knn averages, and pmm and rubin_pmm draw from.",
	Resolved: func(c *Cell) Value { return number(float64(c.Settings.Donors)) }, idle: unread(method.Donors),
}, {
	Name: "trees", Label: "Trees", Symbol: "trees", defaults: []string{"100"}, parse: whole(1, maxTrees),
	help:     "Trees in the forest imputer.",
	Resolved: func(c *Cell) Value { return number(float64(c.Settings.Trees)) }, idle: unread(method.Trees),
}, {
	Name: "permutations", Label: "Shuffles B", Symbol: "shuffles", defaults: []string{"999"}, parse: whole(1, maxPermutations),
	help:     "The most shuffles that the permutation test makes. Its smallest p is 1/(permutations + 1).",
	Resolved: func(c *Cell) Value { return number(float64(c.Settings.Permutations)) }, idle: unread(method.Permutations),
}}

// Limits on the methods' keys.
const (
	maxDonors       = 1_000_000
	maxTrees        = 100_000
	maxPermutations = 1_000_000_000
)

// runKeys apply to every cell.
var runKeys = []*Key{{
	Name: "statistics", aliases: []string{"statistic"}, defaults: []string{"naive", "eq16", "eq27"}, starter: "[naive, eq27, two_phase]",
	names: (*method.Registry).StatisticNames,
	help: "Tests to apply, all to the same datasets. naive is the ordinary t-test, and eq27 the paper's correction.\n" +
		"two_phase imputes for itself. It needs a straight line where gaps depend on the helpers, and is liberal\n" +
		"with skew in unequal classes, or very few rows: there, try permutation.",
}, {
	Name: "alpha", Label: "α of eq. 27", Symbol: "α", aliases: []string{"α", "eq27_alpha"}, defaults: []string{"1"}, parse: alphaValue,
	help: "The α in eq. 27, not the significance level: numbers, total for α = N, or auto for the formula.",
	idle: unread(method.Alpha),
}, {
	Name: "level", Label: "Significance level", Symbol: "level", defaults: []string{"0.05"}, starter: "0.05", help: "Significance level, two-sided.",
	parse: share(func(x float64) bool { return x >= engine.MinLevel && x <= engine.MaxLevel }, "within the limits of 1e-6 and 0.5"),
}, {
	Name: "replicates", defaults: []string{"100000"}, starter: "40000", parse: whole(1, engine.MaxReplicates), single: "it is not swept; give one value",
	help: "Datasets in each cell. 40000 give a rate of 0.05 a Monte Carlo SE of 0.0011.",
}, {
	Name: "seed", defaults: []string{"1"}, starter: "1", parse: seedValue, single: "it is not swept; give one value",
	help: "The same seed gives the same numbers.",
}, {
	Name: "stream", defaults: []string{strconv.Itoa(rng.Version)}, parse: whole(1, rng.Version), Release: 2,
	single: "it is not swept; give one value",
	help:   "The version of the random streams, by default the newest. 1 gives the first release's numbers for a seed.",
}}

// otherKeys have a shape of their own, which the reader knows.
var otherKeys = []*Key{
	{Name: "together", example: "[n_1, n_2]", help: "Swept keys whose lists advance in step, and are not crossed."},
	{Name: "plot", example: "{x: missing, panels: [imputation]}", help: "Layout of the figures. By default it is chosen from the grid."},
	{Name: "name", example: "my-study", help: "Names the report and the output folder. By default the file's name."},
	{Name: "description", starter: "Does the t-test hold its level when the imputer sees the class, or can learn it from a helper?", help: "The question, for the report."},
	{Name: "expect", example: "[{statistic: two_phase, where: {imputation: pooled}, rejection_rate: [0.04, 0.06]}]", help: "Bands that imputesim check holds the results to."},
}

var allKeys = slices.Concat(CellKeys, runKeys, otherKeys)
