package scenario

import (
	"slices"

	"example.com/imputesim/internal/source/population"
)

// populationKeys are the first release's keys for the data.
var populationKeys = slices.Concat(
	byClass(Key{
		Name:     "mu",
		Label:    "Mean μ",
		Symbol:   "μ",
		aliases:  []string{"μ", "mu_t", "μ_t"},
		defaults: numbers(0),
		starter:  "0",
		help:     "Mean of the feature S. H0 is that both classes share it; set mu_2 to study power.",
		parse:    anyNumber,
		single:   "a list could mean two classes or a sweep; use mu_1 and mu_2, which take lists",
	}, func(p *population.Population, class int) float64 { return p.Classes[class].Mean }),
	byClass(Key{
		Name:     "sigma",
		Label:    "SD of the feature σ",
		Symbol:   "σ",
		aliases:  []string{"σ"},
		defaults: numbers(1),
		starter:  "1",
		help:     "SD of S within a class.",
		parse:    positive,
		rival:    "sigma_h",
	}, (*population.Population).SD),
	byClass(Key{
		Name:    "sigma_h",
		Label:   "SD of the helper σʜ",
		Symbol:  "σʜ",
		aliases: []string{"σ_h"},
		example: "0.8",
		help:    "SD of the helper H, the complete covariate that gaps are imputed from. Give it in place of sigma.",
		parse:   positive,
		rival:   "sigma",
	}, func(p *population.Population, class int) float64 { return p.Classes[class].HelperSD }),
	byClass(Key{
		Name:     "correlation",
		Label:    "Correlation r of feature and helper",
		Symbol:   "r",
		defaults: numbers(0.8),
		starter:  "0.8",
		help:     "Size of the correlation of S and H within a class. 0 is a useless helper.",
		rival:    "sigma_eps",
		parse: share(within(0, 1), "from 0 to 1 (for a negative correlation, "+
			"make a negative)"),
	}, (*population.Population).Correlation),
	byClass(Key{
		Name:    "sigma_eps",
		Label:   "Residual SD σε",
		Symbol:  "σε",
		aliases: []string{"σ_ε", "sigma_epsilon"},
		example: "0.6",
		help:    "Residual SD of S given H. Give it in place of correlation.",
		parse:   notNegative,
		rival:   "correlation",
	}, func(p *population.Population, class int) float64 { return p.Classes[class].ResidualSD }),
	byClass(Key{
		Name:     "n",
		Label:    "Rows per class n",
		Symbol:   "n",
		defaults: numbers(100),
		starter:  "100",
		help:     "Rows in each class, not in all.",
		parse:    whole(2, population.MaxN),
	}, func(p *population.Population, class int) float64 { return float64(p.Classes[class].N) }),
	byClass(Key{
		Name:     "missing",
		Label:    "Missing fraction",
		Symbol:   "missing",
		aliases:  []string{"missing_fraction"},
		defaults: numbers(0.3),
		starter:  "{from: 0.1, to: 0.7, step: 0.2}",
		help:     "Fraction of S that is missing.",
		parse:    share(func(x float64) bool { return x >= 0 && x < 1 }, "a fraction, at least 0 and under 1"),
	}, func(p *population.Population, class int) float64 { return p.Classes[class].Missing }),
	[]*Key{{
		Name:     "a",
		Label:    "Slope a",
		Symbol:   "a",
		defaults: numbers(1),
		parse:    anyNumber,
		help:     "Slope of the regression of S on H.",
		Resolved: func(c *Cell) Value { return number(c.Population.Slope) },
	}, {
		Name:     "mu_h",
		Label:    "Helper offset μʜ",
		Symbol:   "μʜ",
		aliases:  []string{"μ_h"},
		defaults: numbers(0),
		parse:    anyNumber,
		help:     "Added to the helper's mean in both classes.",
		Resolved: func(c *Cell) Value { return number(c.Population.HelperBase) },
	}, {
		Name:     "helper_shift",
		Label:    "Helper shift between classes",
		Symbol:   "shift",
		defaults: numbers(0),
		parse:    anyNumber,
		starter:  "[0, 0.5]",
		help: "Added to the helper's mean in class 2 alone. " +
			"It lets an imputer that is blind to the class learn it.",
		Resolved: func(c *Cell) Value { return number(c.Population.HelperShift) },
	}, {
		Name:     "errors",
		Label:    "Law of the errors",
		Symbol:   "errors",
		defaults: words("normal"),
		parse:    oneOf(population.Laws...),
		help: "Law of H and of the residual: normal, t5 (heavy tails), " +
			"exponential or lognormal (skewed), or uniform.",
		Resolved: func(c *Cell) Value { return word(c.Population.Errors) },
	}, {
		Name:     "classes",
		Label:    "Class sizes",
		Symbol:   "classes",
		defaults: words("fixed"),
		parse:    oneOf("fixed", "random"),
		help:     "fixed sizes, or random: each row's class is a Bernoulli draw.",
		Resolved: func(c *Cell) Value {
			if c.Population.RandomClasses {
				return word("random")
			}
			return word("fixed")
		},
	}, {
		Name:     "mechanism",
		Label:    "Missingness mechanism",
		defaults: words("mcar"),
		parse:    oneOf(population.Mechanisms...),
		help: "mcar (an exact count), mcar-bernoulli (row by row), mar (depends on H), mnar (depends on S)\n" +
			"or detection-limit (the lowest values).",
		Resolved: func(c *Cell) Value { return word(c.Population.Mechanism) },
	}, {
		Name:     "strength",
		Label:    "Strength of selection (log odds per SD)",
		Symbol:   "strength",
		defaults: numbers(1),
		parse:    numberWhere(within(-population.MaxStrength, population.MaxStrength), "within the limit of ±1e6"),
		help:     "Under mar or mnar, how much one SD raises the log odds of a gap.",
		Resolved: func(c *Cell) Value { return number(c.Population.Strength) },
		idle: func(_ *Scenario, c *Cell) string {
			return unless(c.Population.Mechanism.Logistic(), "it needs mechanism: mar or mnar")
		},
	}},
)
