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
// A new key goes at the end, with a default under which a scenario means what it did before, and in the starter.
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
	Resolved: func(c *Cell) Value { return number(c.Population.Curvature) },
}, {
	Name:     "spare_helpers",
	Label:    "Spare helpers",
	Symbol:   "spare helpers",
	defaults: numbers(0),
	parse:    whole(0, population.MaxSpareHelpers),
	Resolved: func(c *Cell) Value { return number(float64(c.Population.SpareHelpers)) },
}, {
	Name:     "spare_shift",
	Label:    "Shift of the spare helpers (SDs)",
	Symbol:   "spare shift",
	defaults: numbers(0),
	parse:    anyNumber,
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
	Resolved: func(c *Cell) Value { return number(float64(c.Settings.Donors)) },
	idle:     unread(method.Donors),
}, {
	Name:     "trees",
	Label:    "Trees",
	Symbol:   "trees",
	defaults: numbers(100),
	parse:    whole(1, maxTrees),
	Resolved: func(c *Cell) Value { return number(float64(c.Settings.Trees)) },
	idle:     unread(method.Trees),
}, {
	Name:     "permutations",
	Label:    "Shuffles B",
	Symbol:   "shuffles",
	defaults: numbers(999),
	parse:    whole(1, maxPermutations),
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
	names:    (*method.Registry).StatisticNames,
}, {
	Name:     "alpha",
	Label:    "α of eq. 27",
	Symbol:   "α",
	aliases:  []string{"α", "eq27_alpha"},
	defaults: numbers(1),
	parse:    alphaValue,
	idle:     unread(method.Alpha),
}, {
	Name:     "level",
	Label:    "Significance level",
	Symbol:   "level",
	defaults: numbers(0.05),
	parse:    share(within(engine.MinLevel, engine.MaxLevel), "within the limits of 1e-6 and 0.5"),
}, {
	Name:     "replicates",
	defaults: numbers(100000),
	parse:    whole(1, engine.MaxReplicates),
	single:   "it is not swept; give one value",
}, {
	Name:     "seed",
	defaults: words("1"),
	parse:    seedValue,
	single:   "it is not swept; give one value",
}, {
	Name:     "stream",
	defaults: numbers(rng.Version),
	parse:    whole(1, rng.Version),
	Release:  2,
	single:   "it is not swept; give one value",
}}

// otherKeys have a shape of their own, which the reader knows.
var otherKeys = []*Key{{Name: "together"}, {Name: "plot"}, {Name: "name"}, {Name: "description"}, {Name: "expect"}}
