package scenario

import (
	"cmp"
	"math"

	"example.com/imputesim/internal/method"
	"example.com/imputesim/internal/numeric/rng"
	"example.com/imputesim/internal/source/population"
)

// tableKeys make the cells of a table scenario. These came with tables, in release 3, but are marked 1, so that every
// baseline must have them. summary.csv sorts any release up to 3 as 3, so a new key needs 4 or more to go last.
var tableKeys = inRelease(1,
	[]*Key{
		numeric(Key{Name: "features", Label: "Features", Symbol: "features"},
			0, whole(2, population.MaxFeatures), func(c *Cell) *int { return &c.Table.Features }),
		numeric(Key{Name: "group", Label: "Features in a correlated group", Symbol: "group"},
			10, whole(1, population.MaxFeatures), func(c *Cell) *int { return &c.Table.Group }),
		numeric(Key{Name: "correlation", Label: "Correlation r within a group", Symbol: "r"},
			0.8, proportion, func(c *Cell) *float64 { return &c.Table.Correlation }),
		numeric(Key{Name: "real", Label: "Share of features that differ", Symbol: "real"},
			0.1, proportion, func(c *Cell) *float64 { return &c.Table.Real }),
		numeric(Key{Name: "effect", Label: "Effect (SDs)", Symbol: "effect", idle: unreal},
			1, notNegative, func(c *Cell) *float64 { return &c.Table.Effect }),
		toggle(Key{
			Name: "real_groups", Label: "Whole groups differ", Symbol: "real groups",
			defaults: words("false"), idle: unreal,
		}, truth, "false", "true", func(c *Cell) *bool { return &c.Table.RealGroups }),
		numeric(Key{Name: "mu", Label: "Mean μ", Symbol: "μ", aliases: []string{"μ"}},
			0, anyNumber, func(c *Cell) *float64 { return &c.Table.Mean }),
		numeric(Key{Name: "mu_spread", Label: "Spread of the features' means (SDs)", Symbol: "μ spread"},
			0, notNegative, func(c *Cell) *float64 { return &c.Table.MeanSpread }),
	},
	byClass(borrow("sigma"), func(c *Cell, class int) float64 { return c.Table.Classes[class].SD }),
	[]*Key{
		numeric(Key{Name: "sigma_spread", Label: "Spread of the features' log SDs", Symbol: "σ spread"},
			0, numberWhere(within(0, population.MaxSDSpread), "from 0 to 3"),
			func(c *Cell) *float64 { return &c.Table.SDSpread }),
	},
	byClass(borrow("n"), func(c *Cell, class int) float64 { return float64(c.Table.Classes[class].N) }),
	byClass(borrow("missing"), func(c *Cell, class int) float64 { return c.Table.Classes[class].Missing }),
	[]*Key{
		choice(borrow("errors"), population.Laws, func(c *Cell) *population.Errors { return &c.Table.Errors }),
		choice(borrow("mechanism"), population.Mechanisms,
			func(c *Cell) *population.Mechanism { return &c.Table.Mechanism }),
		numeric(borrow("strength"), 1, borrow("strength").parse, func(c *Cell) *float64 { return &c.Table.Strength }),
		numeric(Key{Name: "min_observed", Label: "Least share observed in some class", Symbol: "min observed"},
			0, proportion, func(c *Cell) *float64 { return &c.MinObserved }),
		ImputationKey,
		new(borrow("noise")),
		new(borrow("donors")),
		numeric(Key{Name: "rank", Label: "Rank", Symbol: "rank", idle: unread(method.Rank)},
			method.Defaults.Rank, whole(1, population.MaxFeatures), func(c *Cell) *int { return &c.Settings.Rank }),
		new(borrow("trees")),
		new(borrow("imputations")),
		capOnShuffles(),
	},
)

// capOnShuffles is the key permutations, which in a table scenario has no value unless it is given.
func capOnShuffles() *Key {
	key := borrow("permutations")
	key.defaults = nil
	key.Resolved = func(c *Cell) Value { return number(cmp.Or(float64(c.Settings.Permutations), math.NaN())) }
	return &key
}

// firstTableStream is the version of the random streams with which tables came.
const firstTableStream = 2

var tableRunKeys = []*Key{
	StatisticsKey, AlphaKey, LevelKey, featureKey("replicates"), featureKey("seed"),
	{Name: "stream", defaults: numbers(rng.Version), parse: whole(firstTableStream, rng.Version), single: notSwept},
}

// borrow copies a key of one-feature scenarios that keeps its meaning for tables.
func borrow(name string) Key { return *featureKey(name) }
