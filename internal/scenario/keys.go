package scenario

import (
	"math"
	"slices"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// featureKeys make the cells of a one-feature scenario, in the order in which cells are numbered.
// A new key goes at the end, with a default under which a scenario means what it did before, and in the starter.
var featureKeys = slices.Concat(
	inRelease(1, classKeys, dataKeys, imputerKeys), inRelease(2, secondKeys), inRelease(3, thirdKeys))

// classKeys can be set for each class apart. They are applied by [reader.resolvePopulation].
var classKeys = slices.Concat(
	byClass(Key{
		Name: "mu", Label: "Mean μ", Symbol: "μ", aliases: []string{"μ", "mu_t", "μ_t"},
		defaults: numbers(0), parse: anyNumber,
		single: "a list could mean two classes or a sweep; use mu_1 and mu_2, which take lists",
	}, func(c *Cell, class int) float64 { return c.Population.Classes[class].Mean }),
	byClass(Key{
		Name: "sigma", Label: "SD of the feature σ", Symbol: "σ", aliases: []string{"σ"},
		defaults: numbers(1), parse: positive, rival: "sigma_h",
	}, func(c *Cell, class int) float64 { return c.Population.SD(class) }),
	byClass(Key{
		Name: "sigma_h", Label: "SD of the helper σʜ", Symbol: "σʜ", aliases: []string{"σ_h"},
		parse: positive, rival: "sigma",
	}, func(c *Cell, class int) float64 { return c.Population.Classes[class].HelperSD }),
	byClass(Key{
		Name: "correlation", Label: "Correlation r of feature and helper", Symbol: "r",
		defaults: numbers(0.8), rival: "sigma_eps",
		parse: share(within(0, 1), "from 0 to 1 (for a negative correlation, make a negative)"),
	}, func(c *Cell, class int) float64 { return c.Population.Correlation(class) }),
	byClass(Key{
		Name: "sigma_eps", Label: "Residual SD σε", Symbol: "σε", aliases: []string{"σ_ε", "sigma_epsilon"},
		parse: notNegative, rival: "correlation",
	}, func(c *Cell, class int) float64 { return c.Population.Classes[class].ResidualSD }),
	byClass(Key{
		Name: "n", Label: "Rows per class n", Symbol: "n",
		defaults: numbers(100), parse: whole(2, population.MaxN),
	}, func(c *Cell, class int) float64 { return float64(c.Population.Classes[class].N) }),
	byClass(Key{
		Name: "missing", Label: "Missing fraction", Symbol: "missing", aliases: []string{"missing_fraction"},
		defaults: numbers(0.3),
		parse:    share(func(x float64) bool { return x >= 0 && x < 1 }, "a fraction, at least 0 and under 1"),
	}, func(c *Cell, class int) float64 { return c.Population.Classes[class].Missing }),
)

var dataKeys = []*Key{
	numeric(Key{Name: "a", Label: "Slope a", Symbol: "a"},
		1, anyNumber, func(c *Cell) *float64 { return &c.Population.Slope }),
	numeric(Key{Name: "mu_h", Label: "Helper offset μʜ", Symbol: "μʜ", aliases: []string{"μ_h"}},
		0, anyNumber, func(c *Cell) *float64 { return &c.Population.HelperBase }),
	numeric(Key{Name: "helper_shift", Label: "Helper shift between classes", Symbol: "shift"},
		0, anyNumber, func(c *Cell) *float64 { return &c.Population.HelperShift }),
	choice(Key{Name: "errors", Label: "Law of the errors", Symbol: "errors"},
		population.Laws, func(c *Cell) *population.Errors { return &c.Population.Errors }),
	toggle(Key{Name: "classes", Label: "Class sizes", Symbol: "classes", defaults: words("fixed")},
		oneOf("fixed", "random"), "fixed", "random", func(c *Cell) *bool { return &c.Population.RandomClasses }),
	choice(Key{Name: "mechanism", Label: "Missingness mechanism"},
		population.Mechanisms, func(c *Cell) *population.Mechanism { return &c.Population.Mechanism }),
	numeric(Key{
		Name: "strength", Label: "Strength of selection (log odds per SD)", Symbol: "strength", idle: unselective,
	}, 1, numberWhere(within(-population.MaxStrength, population.MaxStrength), "within the limit of ±1e6"),
		func(c *Cell) *float64 { return &c.Population.Strength }),
}

var imputerKeys = []*Key{
	ImputationKey,
	toggle(Key{
		Name: "noise", Label: "Imputation noise", Symbol: "noise",
		defaults: words("true"), idle: withoutNoise, outside: new(number(math.NaN())),
	}, truth, "false", "true", func(c *Cell) *bool { return &c.Settings.Noise }),
	// The known line's defaults follow from the population, in [reader.knownLine].
	{
		Name: "known_a", Label: "Slope of the known imputer", Symbol: "known a",
		parse: anyNumber, idle: unread(method.KnownLine),
		Resolved: func(c *Cell) Value { return number(c.Settings.Line.Slope) },
	}, {
		Name: "known_b", Label: "Intercept of the known imputer", Symbol: "known b",
		parse: anyNumber, idle: unread(method.KnownLine),
		Resolved: func(c *Cell) Value { return number(c.Settings.Line.Intercept) },
	}, {
		Name: "known_sigma_eps", Label: "Residual SD of the known imputer", Symbol: "known σε",
		parse: notNegative, idle: unread(method.KnownLine),
		Resolved: func(c *Cell) Value { return number(c.Settings.Line.ResidualSD) },
	},
	numeric(Key{Name: "imputations", Label: "Imputations M", Symbol: "M", idle: unread(method.Imputations)},
		method.Defaults.Imputations, whole(2, 1000), func(c *Cell) *int { return &c.Settings.Imputations }),
	choice(Key{Name: "sampler", Label: "Sampler", Symbol: "sampler", outside: new(word(engine.Rows))},
		[]engine.Sampler{"auto", engine.Moments, engine.Rows}, func(c *Cell) *engine.Sampler { return &c.Sampler }),
}

// secondKeys came with the imputers that read rows.
var secondKeys = []*Key{
	numeric(Key{Name: "curvature", Label: "Curvature", Symbol: "curvature"},
		0, proportion, func(c *Cell) *float64 { return &c.Population.Curvature }),
	numeric(Key{Name: "spare_helpers", Label: "Spare helpers", Symbol: "spare helpers"},
		0, whole(0, population.MaxSpareHelpers), func(c *Cell) *int { return &c.Population.SpareHelpers }),
	numeric(Key{
		Name: "spare_shift", Label: "Shift of the spare helpers (SDs)", Symbol: "spare shift", idle: withoutSpares,
	}, 0, anyNumber, func(c *Cell) *float64 { return &c.Population.SpareShift }),
	numeric(Key{Name: "donors", Label: "Donors k", Symbol: "donors", idle: unread(method.Donors)},
		method.Defaults.Donors, whole(1, 1e6), func(c *Cell) *int { return &c.Settings.Donors }),
	numeric(Key{Name: "trees", Label: "Trees", Symbol: "trees", idle: unread(method.Trees)},
		method.Defaults.Trees, whole(1, 1e5), func(c *Cell) *int { return &c.Settings.Trees }),
	numeric(Key{Name: "permutations", Label: "Shuffles B", Symbol: "shuffles", idle: unread(method.Permutations)},
		method.DefaultPermutations, whole(1, 1e9), func(c *Cell) *int { return &c.Settings.Permutations }),
}

var thirdKeys = []*Key{
	numeric(Key{
		Name: "helper_effect", Label: "Share of the effect in the helper", Symbol: "helper effect", idle: unmoved,
	}, 1, anyNumber, func(c *Cell) *float64 { return &c.helperEffect }),
}

// The words that alpha takes.
const (
	AlphaTotal = "total"
	AlphaAuto  = "auto"
)

// The keys that every kind of scenario shares, and that other packages treat apart.
var (
	ImputationKey = &Key{
		Name: "imputation", Label: "Imputation", defaults: words("pooled"), names: (*method.Registry).ImputerNames,
		idle: withoutImputer, outside: new(word(ExternalImputation)),
		Resolved: func(c *Cell) Value { return word(c.Imputation.Name) },
	}
	StatisticsKey = &Key{
		Name: "statistics", aliases: []string{"statistic"},
		defaults: words("naive", "eq16", "eq27"), names: (*method.Registry).StatisticNames,
	}
	AlphaKey = &Key{
		Name: "alpha", Label: "α of eq. 27", Symbol: "α", aliases: []string{"α", "eq27_alpha"},
		defaults: numbers(method.Defaults.Alpha), parse: alphaValue, idle: unread(method.Alpha),
	}
	LevelKey = &Key{
		Name: "level", Label: "Significance level", Symbol: "level", defaults: numbers(0.05),
		parse: share(within(engine.MinLevel, engine.MaxLevel), "within the limits of 1e-12 and 0.5"),
	}
)

const notSwept = "it is not swept; give one value"

// runKeys apply to every cell.
var runKeys = []*Key{
	StatisticsKey, AlphaKey, LevelKey,
	{Name: "replicates", defaults: numbers(100_000), parse: whole(1, engine.MaxReplicates), single: notSwept},
	{Name: "seed", defaults: words("1"), parse: seedValue, single: notSwept},
	{Name: "stream", defaults: numbers(rng.Version), parse: whole(1, rng.Version), single: notSwept, Release: 2},
	{Name: "adjust_power", parse: truth, single: notSwept},
}

// otherKeys have a shape of their own, which the reader knows.
var otherKeys = []*Key{
	{Name: "name"}, {Name: "description"}, {Name: "parameters"}, {Name: "together"},
	{Name: "versus"}, {Name: "plot"}, {Name: "expect"},
}

// featureKey finds any key of one-feature scenarios, or returns nil.
func featureKey(name string) *Key { return find(name, slices.Concat(featureKeys, runKeys, otherKeys)) }
