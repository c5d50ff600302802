package compare

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/estimator"
)

// Reading is an account of why values are missing. No table can prove either, so both are tried.
type Reading string

// The readings.
const (
	Random   Reading = "random" // A gap says nothing of the value that it hides.
	Low      Reading = "low"    // A value is lost when it falls under a detection limit.
	complete Reading = "none"   // The table has no gaps.
)

// condition is one way to make the gaps of a copy.
type condition struct {
	reading Reading
	unequal bool // One class loses more values than the other, as it does in the table.
}

// String is the condition's name in compare.csv.
func (c condition) String() string {
	if c.unequal {
		return string(c.reading) + "-unequal"
	}
	return string(c.reading)
}

// unequalLevel is that of the test of whether the classes' gaps differ.
const unequalLevel = 0.05

// gapPattern describes the gaps of the features that have any.
type gapPattern struct {
	features int
	shares   [2]float64 // Each class's share of gaps in those features.
	// Where the shares differ, the gappier class would be like the other had it not lost extraLoss of its values.
	gappier   int
	extraLoss float64
	// correlation is Spearman's, of the features' means with their gaps. It is well under 0 where low values are lost.
	correlation float64
}

func newGapPattern(table *estimator.FeatureTable) gapPattern {
	var g gapPattern
	rowShares := make([]float64, table.Rows())
	var means, counts []float64
	for _, values := range table.Columns {
		seen := observed(values)
		if len(seen) > 0 {
			means, counts = append(means, stat.Mean(seen, nil)), append(counts, float64(len(values)-len(seen)))
		}
		if len(seen) < len(values) {
			g.features++
		}
		for row, value := range values {
			if math.IsNaN(value) {
				rowShares[row]++
			}
		}
	}
	if g.features == 0 {
		return g
	}
	for row := range rowShares {
		rowShares[row] /= float64(g.features)
	}
	g.compareClasses(rowShares[:table.Size1], rowShares[table.Size1:])
	g.correlation = stat.Correlation(ranks(means), ranks(counts), nil)
	return g
}

// compareClasses takes each row's share of gaps, in the two classes, and applies Welch's test. Rows are its units,
// since a poor sample loses many features at once.
func (g *gapPattern) compareClasses(one, two []float64) {
	g.shares = [2]float64{stat.Mean(one, nil), stat.Mean(two, nil)}
	if welchP(one, two) > unequalLevel {
		return
	}
	if g.shares[1] > g.shares[0] {
		g.gappier = 1
	}
	g.extraLoss = 1 - (1-g.shares[g.gappier])/(1-g.shares[1-g.gappier])
}

// welchP is Welch's two-sided p. Where neither sample varies, it is 0 if they differ and otherwise 1.
func welchP(one, two []float64) float64 {
	if slices.Min(one) == slices.Max(one) && slices.Min(two) == slices.Max(two) {
		if one[0] == two[0] {
			return 1
		}
		return 0
	}
	n1, n2 := float64(len(one)), float64(len(two))
	v1, v2 := stat.Variance(one, nil)/n1, stat.Variance(two, nil)/n2
	df := (v1 + v2) * (v1 + v2) / (v1*v1/(n1-1) + v2*v2/(n2-1))
	return estimator.Result{Difference: stat.Mean(one, nil) - stat.Mean(two, nil), Variance: v1 + v2, DF: df}.P()
}

// ranks gives tied values the mean of their ranks.
func ranks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	ranked := make([]float64, len(values))
	for i, value := range values {
		below := sort.SearchFloat64s(sorted, value)
		upTo := sort.SearchFloat64s(sorted, math.Nextafter(value, math.Inf(1)))
		ranked[i] = float64(below+upTo+1) / 2
	}
	return ranked
}

func (g *gapPattern) unequal() bool { return g.extraLoss > 0 }

// conditions lists those to try under some readings, in the order of compare.csv.
func (g *gapPattern) conditions(readings []Reading) (all []condition) {
	if g.features == 0 {
		return []condition{{reading: complete}}
	}
	for _, reading := range readings {
		all = append(all, condition{reading: reading})
	}
	for _, reading := range readings {
		if g.unequal() {
			all = append(all, condition{reading: reading, unequal: true})
		}
	}
	return all
}
