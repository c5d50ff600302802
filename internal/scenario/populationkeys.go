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
		parse:    anyNumber,
		single:   "a list could mean two classes or a sweep; use mu_1 and mu_2, which take lists",
	}, func(p *population.Population, class int) float64 { return p.Classes[class].Mean }),
	byClass(Key{
		Name:     "sigma",
		Label:    "SD of the feature σ",
		Symbol:   "σ",
		aliases:  []string{"σ"},
		defaults: numbers(1),
		parse:    positive,
		rival:    "sigma_h",
	}, (*population.Population).SD),
	byClass(Key{
		Name:    "sigma_h",
		Label:   "SD of the helper σʜ",
		Symbol:  "σʜ",
		aliases: []string{"σ_h"},
		parse:   positive,
		rival:   "sigma",
	}, func(p *population.Population, class int) float64 { return p.Classes[class].HelperSD }),
	byClass(Key{
		Name:     "correlation",
		Label:    "Correlation r of feature and helper",
		Symbol:   "r",
		defaults: numbers(0.8),
		rival:    "sigma_eps",
		parse: share(within(0, 1), "from 0 to 1 (for a negative correlation, "+
			"make a negative)"),
	}, (*population.Population).Correlation),
	byClass(Key{
		Name:    "sigma_eps",
		Label:   "Residual SD σε",
		Symbol:  "σε",
		aliases: []string{"σ_ε", "sigma_epsilon"},
		parse:   notNegative,
		rival:   "correlation",
	}, func(p *population.Population, class int) float64 { return p.Classes[class].ResidualSD }),
	byClass(Key{
		Name:     "n",
		Label:    "Rows per class n",
		Symbol:   "n",
		defaults: numbers(100),
		parse:    whole(2, population.MaxN),
	}, func(p *population.Population, class int) float64 { return float64(p.Classes[class].N) }),
	byClass(Key{
		Name:     "missing",
		Label:    "Missing fraction",
		Symbol:   "missing",
		aliases:  []string{"missing_fraction"},
		defaults: numbers(0.3),
		parse:    share(func(x float64) bool { return x >= 0 && x < 1 }, "a fraction, at least 0 and under 1"),
	}, func(p *population.Population, class int) float64 { return p.Classes[class].Missing }),
	[]*Key{{
		Name:     "a",
		Label:    "Slope a",
		Symbol:   "a",
		defaults: numbers(1),
		parse:    anyNumber,
		Resolved: func(c *Cell) Value { return number(c.Population.Slope) },
	}, {
		Name:     "mu_h",
		Label:    "Helper offset μʜ",
		Symbol:   "μʜ",
		aliases:  []string{"μ_h"},
		defaults: numbers(0),
		parse:    anyNumber,
		Resolved: func(c *Cell) Value { return number(c.Population.HelperBase) },
	}, {
		Name:     "helper_shift",
		Label:    "Helper shift between classes",
		Symbol:   "shift",
		defaults: numbers(0),
		parse:    anyNumber,
		Resolved: func(c *Cell) Value { return number(c.Population.HelperShift) },
	}, {
		Name:     "errors",
		Label:    "Law of the errors",
		Symbol:   "errors",
		defaults: words("normal"),
		parse:    oneOf(population.Laws...),
		Resolved: func(c *Cell) Value { return word(c.Population.Errors) },
	}, {
		Name:     "classes",
		Label:    "Class sizes",
		Symbol:   "classes",
		defaults: words("fixed"),
		parse:    oneOf("fixed", "random"),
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
		Resolved: func(c *Cell) Value { return word(c.Population.Mechanism) },
	}, {
		Name:     "strength",
		Label:    "Strength of selection (log odds per SD)",
		Symbol:   "strength",
		defaults: numbers(1),
		parse:    numberWhere(within(-population.MaxStrength, population.MaxStrength), "within the limit of ±1e6"),
		Resolved: func(c *Cell) Value { return number(c.Population.Strength) },
		idle: func(_ *Scenario, c *Cell) string {
			return unless(c.Population.Mechanism.Logistic(), "it needs mechanism: mar or mnar")
		},
	}},
)
