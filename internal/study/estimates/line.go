package estimates

import (
	"cmp"
	"math"

	"example.com/imputesim/estimator"
	"example.com/imputesim/internal/host/table"
	"example.com/imputesim/internal/scenario"
)

// line is one statistic's estimate for one dataset, in the user's units. What it leaves out is NaN.
type line struct {
	cell, replicate int64
	statistic       string
	alpha, ownP     float64
	result          estimator.Result
}

func (l line) label() string {
	return scenario.Series{Statistic: l.statistic, Alpha: scenario.Value{Number: l.alpha}}.String()
}

// outcome is the line in units of σ_1, as the engine has its own.
func (l line) outcome(unit float64) estimator.Outcome {
	result := l.result
	result.Difference /= unit
	result.Variance = result.Variance / unit / unit
	if math.IsNaN(l.ownP) {
		return estimator.ByT(result)
	}
	return estimator.ByP(l.ownP, result)
}

// columns are where a table has each field, or −1.
type columns struct {
	cell, replicate, statistic                int
	alpha, difference, variance, se, df, ownP int
}

func findColumns(reader *table.Reader) (columns, error) {
	c := columns{
		alpha: reader.Find("alpha"), ownP: reader.Find("own_p"), se: reader.Find("se"),
		difference: reader.Find("difference"), variance: reader.Find("variance"), df: reader.Find("df"),
	}
	var absent error
	require := func(name string) int {
		index, err := reader.Require(name)
		absent = cmp.Or(absent, err)
		return index
	}
	c.cell, c.replicate, c.statistic = require("cell"), require("replicate"), require("statistic")
	if c.ownP < 0 { // A test with its own p needs no estimate.
		require("difference")
		if c.se < 0 {
			require("variance")
		}
		require("df")
	}
	return c, absent
}

func (c *columns) parse(reader *table.Reader, record []string) (line, error) {
	var bad error
	whole := func(column int) int64 {
		n, err := reader.Whole(record, column)
		bad = cmp.Or(bad, err)
		return n
	}
	number := func(column int) float64 {
		if column < 0 {
			return math.NaN()
		}
		x, err := reader.Number(record, column)
		bad = cmp.Or(bad, err)
		if math.IsNaN(x) {
			return math.NaN() // One NaN, since α's bits name a series.
		}
		return x
	}
	l := line{
		cell: whole(c.cell), replicate: whole(c.replicate), statistic: table.Name(record[c.statistic]),
		result: estimator.Result{Difference: number(c.difference), Variance: number(c.variance), DF: number(c.df)},
		alpha:  number(c.alpha), ownP: number(c.ownP),
	}
	if c.variance < 0 {
		se := number(c.se)
		l.result.Variance = se * math.Abs(se) // A negative one stays undefined.
	}
	switch {
	case bad != nil:
		return l, bad
	case l.statistic == "":
		return l, reader.Fault("the statistic has no name")
	case l.ownP < 0 || l.ownP > 1:
		return l, reader.Fault("own_p is %v, and a p-value is from 0 to 1", l.ownP)
	}
	return l, nil
}
