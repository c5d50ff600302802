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
	starter:  "[pooled, knn, by-class]",
	names:    (*method.Registry).ImputerNames,
	help: "How gaps are filled. A name with class in it sees the class, and the others are blind to it.\n" +
		"known, pooled, class-term and by-class are regressions.",
	Resolved: func(c *Cell) Value { return word(c.Imputation.Name) },
	idle:     withoutImputer,
	outside:  new(word(ExternalImputation)),
}, {
	Name:     "noise",
	Label:    "Imputation noise",
	Symbol:   "noise",
	defaults: words("true"),
	starter:  "false",
	parse:    truth,
	help:     "Whether a linear imputer adds normal noise with the residual variance to each value.",
	Resolved: func(c *Cell) Value { return word(strconv.FormatBool(c.Settings.Noise)) },
	idle:     withoutNoise,
	outside:  new(number(math.NaN())),
}, {
	Name:     "known_a",
	Label:    "Slope of the known imputer",
	Symbol:   "known a",
	example:  "1",
	parse:    anyNumber,
	help:     "Slope that imputation: known uses. By default the true one.",
	Resolved: func(c *Cell) Value { return number(c.Settings.Line.Slope) },
	idle:     unread(method.KnownLine),
}, {
	Name:     "known_b",
	Label:    "Intercept of the known imputer",
	Symbol:   "known b",
	example:  "0",
	parse:    anyNumber,
	help:     "Its intercept. By default the line passes through the population's means.",
	Resolved: func(c *Cell) Value { return number(c.Settings.Line.Intercept) },
	idle:     unread(method.KnownLine),
}, {
	Name:     "known_sigma_eps",
	Label:    "Residual SD of the known imputer",
	Symbol:   "known σε",
	example:  "0.6",
	parse:    notNegative,
	help:     "Its residual SD. By default the true one.",
	Resolved: func(c *Cell) Value { return number(c.Settings.Line.ResidualSD) },
	idle:     unread(method.KnownLine),
}, {
	Name:     "imputations",
	Label:    "Imputations M",
	Symbol:   "M",
	defaults: numbers(20),
	parse:    whole(2, 1000),
	help:     "Number of imputations that rubin and rubin_pmm pool.",
	Resolved: func(c *Cell) Value { return number(float64(c.Settings.Imputations)) },
	idle:     unread(method.Imputations),
}, {
	Name:     "sampler",
	Label:    "Sampler",
	Symbol:   "sampler",
	defaults: words("auto"),
	parse:    oneOf("auto", engine.Moments, engine.Rows),
	help: "rows draws every row; moments draws the sufficient statistics from their exact law; " +
		"auto picks moments where it can.",
	Resolved: func(c *Cell) Value { return word(c.Sampler) },
	outside:  new(word(engine.Rows)), // As the dataset command draws them.
}}
