package scenario

import (
	"slices"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// The words that alpha takes.
const (
	AlphaTotal = "total"
	AlphaAuto  = "auto"
)

// CellKeys are the keys that make cells, in the order in which cells are numbered.
// A new key goes at the end, with a default under which a scenario means what it did before.
var CellKeys = slices.Concat(
	inRelease(1, populationKeys),
	inRelease(1, imputerKeys),
	inRelease(2, secondCellKeys),
)

// secondCellKeys came with the imputers that read rows.
var secondCellKeys = []*Key{{
	Name:     "curvature",
	Label:    "Curvature",
	Symbol:   "curvature",
	defaults: numbers(0),
	parse:    proportion,
	help:     "The share of the residual variance that is a bend in H, which a straight line can't follow.",
	Resolved: func(c *Cell) Value { return number(c.Population.Curvature) },
}, {
	Name:     "spare_helpers",
	Label:    "Spare helpers",
	Symbol:   "spare helpers",
	defaults: numbers(0),
	parse:    whole(0, population.MaxSpareHelpers),
	help:     "Other complete features, which the imputer sees beside H. They say nothing of S.",
	Resolved: func(c *Cell) Value { return number(float64(c.Population.SpareHelpers)) },
}, {
	Name:     "spare_shift",
	Label:    "Shift of the spare helpers (SDs)",
	Symbol:   "spare shift",
	defaults: numbers(0),
	parse:    anyNumber,
	help:     "Each spare helper's mean in class 2, in SDs. It lets a blind imputer learn the class.",
	Resolved: func(c *Cell) Value { return number(c.Population.SpareShift) },
	idle: func(_ *Scenario, c *Cell) string {
		return unless(c.Population.SpareHelpers > 0, "it needs spare_helpers")
	},
}, {
	Name:     "donors",
	Label:    "Donors k",
	Symbol:   "donors",
	defaults: numbers(5),
	parse:    whole(1, maxDonors),
	help:     "How many nearest rows knn averages, and pmm and rubin_pmm draw from.",
	Resolved: func(c *Cell) Value { return number(float64(c.Settings.Donors)) },
	idle:     unread(method.Donors),
}, {
	Name:     "trees",
	Label:    "Trees",
	Symbol:   "trees",
	defaults: numbers(100),
	parse:    whole(1, maxTrees),
	help:     "Trees in the forest imputer.",
	Resolved: func(c *Cell) Value { return number(float64(c.Settings.Trees)) },
	idle:     unread(method.Trees),
}, {
	Name:     "permutations",
	Label:    "Shuffles B",
	Symbol:   "shuffles",
	defaults: numbers(999),
	parse:    whole(1, maxPermutations),
	help:     "The most shuffles that the permutation test makes. Its smallest p is 1/(permutations + 1).",
	Resolved: func(c *Cell) Value { return number(float64(c.Settings.Permutations)) },
	idle:     unread(method.Permutations),
}}

// Limits on the methods' keys.
const (
	maxDonors       = 1_000_000
	maxTrees        = 100_000
	maxPermutations = 1_000_000_000
)

// runKeys apply to every cell.
var runKeys = []*Key{{
	Name:     "statistics",
	aliases:  []string{"statistic"},
	defaults: words("naive", "eq16", "eq27"),
	starter:  "[naive, eq27, two_phase]",
	names:    (*method.Registry).StatisticNames,
	help: "Tests to apply, all to the same datasets. naive is the ordinary t-test, and eq27 the paper's correction.\n" +
		"two_phase imputes for itself. It needs a straight line where gaps depend on the helpers, and is liberal\n" +
		"with skew in unequal classes, or very few rows: there, try permutation.",
}, {
	Name:     "alpha",
	Label:    "α of eq. 27",
	Symbol:   "α",
	aliases:  []string{"α", "eq27_alpha"},
	defaults: numbers(1),
	parse:    alphaValue,
	help:     "The α in eq. 27, not the significance level: numbers, total for α = N, or auto for the formula.",
	idle:     unread(method.Alpha),
}, {
	Name:     "level",
	Label:    "Significance level",
	Symbol:   "level",
	defaults: numbers(0.05),
	starter:  "0.05",
	help:     "Significance level, two-sided.",
	parse:    share(within(engine.MinLevel, engine.MaxLevel), "within the limits of 1e-6 and 0.5"),
}, {
	Name:     "replicates",
	defaults: numbers(100000),
	starter:  "40000",
	parse:    whole(1, engine.MaxReplicates),
	single:   "it is not swept; give one value",
	help:     "Datasets in each cell. 40000 give a rate of 0.05 a Monte Carlo SE of 0.0011.",
}, {
	Name:     "seed",
	defaults: words("1"),
	starter:  "1",
	parse:    seedValue,
	single:   "it is not swept; give one value",
	help:     "The same seed gives the same numbers.",
}, {
	Name:     "stream",
	defaults: numbers(rng.Version),
	parse:    whole(1, rng.Version),
	Release:  2,
	single:   "it is not swept; give one value",
	help: "The version of the random streams, by default the newest. " +
		"1 gives the first release's numbers for a seed.",
}}

// otherKeys have a shape of their own, which the reader knows.
var otherKeys = []*Key{
	{
		Name:    "together",
		example: "[n_1, n_2]",
		help:    "Swept keys whose lists advance in step, and are not crossed.",
	},
	{
		Name:    "plot",
		example: "{x: missing, panels: [imputation]}",
		help:    "Layout of the figures. By default it is chosen from the grid.",
	},
	{
		Name:    "name",
		example: "my-study",
		help:    "Names the report and the output folder. By default the file's name.",
	},
	{
		Name:    "description",
		starter: "Does the t-test hold its level when the imputer sees the class, or can learn it from a helper?",
		help:    "The question, for the report.",
	},
	{
		Name:    "expect",
		example: "[{statistic: two_phase, where: {imputation: pooled}, rejection_rate: [0.04, 0.06]}]",
		help:    "Bands that imputesim check holds the results to.",
	},
}
