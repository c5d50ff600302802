package scan_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.com/imputesim/internal/dev/testkit"
	"example.com/imputesim/internal/numeric/fit"
	"example.com/imputesim/internal/screen/scan"
	"example.com/imputesim/sim"
)

// longTable spans several batches. Its helper gets a new level, and its feature a new unit, in the middle of one.
func longTable() string {
	const size, newLevel, newUnit = 300, 100, 150
	random, text := sim.NewRand(1), "g,h,site,x\n"
	for row := range size {
		h, levels, unit := random.NormFloat64(), 2, 1e-31
		if row >= newLevel {
			levels = 3
		}
		if row >= newUnit {
			unit = 1
		}
		x := strconv.FormatFloat(unit*math.Exp(h+random.NormFloat64()), 'g', -1, 64)
		if random.Float64() < 0.3 {
			x = "NA"
		}
		class, site := "ab"[int(2*random.Float64())], "pqr"[int(float64(levels)*random.Float64())]
		text += fmt.Sprintf("%c,%v,%c,%s\n", class, h, site, x)
	}
	return text
}

// heldColumns are the helpers' columns and then the feature's, scaled, in a class's observed rows or in its gaps.
func heldColumns(s *scan.Table, c *scan.Column, class int, inGaps bool) [][]float64 {
	columns := make([][]float64, s.HelperWidth()+1)
	for row, own := range s.ClassOf {
		if int(own) != class || math.IsNaN(c.Value(row)) != inGaps {
			continue
		}
		for i, x := range append(s.AppendHelpers(nil, row), c.Scale(c.Value(row))) {
			columns[i] = append(columns[i], x)
		}
	}
	return columns
}

func checkSums(t *testing.T, got *fit.Sums, columns [][]float64) {
	t.Helper()
	count := float64(len(columns[0]))
	testkit.Close(t, "the count", got.Count, count, 0)
	for i, column := range columns {
		testkit.Close(t, fmt.Sprint("mean ", i), got.Means[i], stat.Mean(column, nil), 1e-11)
		for j, other := range columns[:i+1] {
			want := stat.Covariance(column, other, nil) * (count - 1)
			testkit.Close(t, fmt.Sprint("product ", i, j), got.Product(i, j), want, 1e-11)
		}
	}
}

func TestStreamedMomentsAreThoseOfTheHeldValues(t *testing.T) {
	for _, helpers := range []string{"h", "site", "h,site"} {
		t.Run(helpers, func(t *testing.T) {
			s := rows(t, longTable(), func(o *scan.Options) { o.Helpers = []string{helpers} })
			c := s.Features[len(s.Features)-1]
			var moments fit.Wide
			s.Moments(c, &moments)
			var deviations []float64
			for class := range c.Classes {
				observed := heldColumns(s, c, class, false)
				checkSums(t, &moments.Observed[class], observed)
				checkSums(t, &moments.Missing[class], heldColumns(s, c, class, true)[:s.HelperWidth()])

				values := observed[s.HelperWidth()]
				testkit.Close(t, "the least", c.Scale(c.Classes[class].Low)/slices.Min(values), 1, 0)
				testkit.Close(t, "the greatest", c.Scale(c.Classes[class].High)/slices.Max(values), 1, 0)
				for _, x := range values {
					deviations = append(deviations, x-stat.Mean(values, nil))
				}
			}
			skewness := stat.Moment(3, deviations, nil) / math.Pow(stat.Moment(2, deviations, nil), 1.5)
			testkit.Close(t, "the skewness", c.Skewness(), skewness, 1e-11)
		})
	}
}
