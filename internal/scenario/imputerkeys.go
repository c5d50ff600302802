package scenario

import (
	"math"
	"strconv"

	"example.com/imputesim/internal/engine"
	"example.com/imputesim/internal/method"
)

// imputerKeys are the first release's keys for how datasets are drawn and imputed.
var imputerKeys = []*Key{{
	Name:     "imputation",
	Label:    "Imputation",
	defaults: words("pooled"),
	names:    (*method.Registry).ImputerNames,
	Resolved: func(c *Cell) Value { return word(c.Imputation.Name) },
	idle:     withoutImputer,
	outside:  new(word(ExternalImputation)),
}, {
	Name:     "noise",
	Label:    "Imputation noise",
	Symbol:   "noise",
	defaults: words("true"),
	parse:    truth,
	Resolved: func(c *Cell) Value { return word(strconv.FormatBool(c.Settings.Noise)) },
	idle:     withoutNoise,
	outside:  new(number(math.NaN())),
}, {
	Name:     "known_a",
	Label:    "Slope of the known imputer",
	Symbol:   "known a",
	parse:    anyNumber,
	Resolved: func(c *Cell) Value { return number(c.Settings.Line.Slope) },
	idle:     unread(method.KnownLine),
}, {
	Name:     "known_b",
	Label:    "Intercept of the known imputer",
	Symbol:   "known b",
	parse:    anyNumber,
	Resolved: func(c *Cell) Value { return number(c.Settings.Line.Intercept) },
	idle:     unread(method.KnownLine),
}, {
	Name:     "known_sigma_eps",
	Label:    "Residual SD of the known imputer",
	Symbol:   "known σε",
	parse:    notNegative,
	Resolved: func(c *Cell) Value { return number(c.Settings.Line.ResidualSD) },
	idle:     unread(method.KnownLine),
}, {
	Name:     "imputations",
	Label:    "Imputations M",
	Symbol:   "M",
	defaults: numbers(20),
	parse:    whole(2, 1000),
	Resolved: func(c *Cell) Value { return number(float64(c.Settings.Imputations)) },
	idle:     unread(method.Imputations),
}, {
	Name:     "sampler",
	Label:    "Sampler",
	Symbol:   "sampler",
	defaults: words("auto"),
	parse:    oneOf("auto", engine.Moments, engine.Rows),
	Resolved: func(c *Cell) Value { return word(c.Sampler) },
	outside:  new(word(engine.Rows)), // As the dataset command draws them.
}}
